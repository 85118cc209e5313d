apiVersion: 1
providers:
  - name: motionauth
    type: file
    options: { path: /etc/grafana/dashboards }
