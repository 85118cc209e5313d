{{- range list "ingest" "scoring" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "motionauth.metadata" (list $ .) | nindent 2 }}
spec:
  selector:
    {{- include "motionauth.selector" (list $ .) | nindent 4 }}
  ports:
    - { name: api, port: 80, targetPort: api, appProtocol: http }
{{- end }}
---
# Lists the pods of all five services for Prometheus, ready or not. The migration has no such port.
apiVersion: v1
kind: Service
metadata:
  {{- include "motionauth.metadata" (list $ "metrics") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "motionauth.selector" (list $) | nindent 4 }}
  ports:
    - { name: ops, port: 9464, targetPort: ops, appProtocol: http }
