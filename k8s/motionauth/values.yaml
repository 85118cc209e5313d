image:
  # Required. Where you pushed the image of deploy/Dockerfile.
  repository: ''
  # The chart's appVersion if empty. It may end in @sha256:….
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# Any setting of docs/operations.md, without MOTIONAUTH_. A service's own `settings` come on top.
settings:
  # Required. Use names that resolve from KEDA's namespace too.
  KAFKA_BROKERS: ''
  KAFKA_PARTITIONS: 12
  SHUTDOWN_DELAY_SECONDS: 5
  DRAIN_SECONDS: 30

# Settings that come from Secrets of yours, mounted as files. The others that belong here are KAFKA_SASL_USERNAME,
# KAFKA_SASL_PASSWORD, KAFKA_TLS_CA, KAFKA_TLS_CERT and KAFKA_TLS_KEY.
secrets:
  MONGODB_URL: { name: motionauth, key: mongodb-url }

# `motionauth migrate`, as a hook before each install and upgrade.
migration:
  enabled: true
  # Of every topic. The alert on lag follows it, so keep it true even if you create the topics yourself.
  retentionHours: 168
  resources:
    requests: { cpu: 100m, memory: 192Mi }
    limits: { cpu: 1, memory: 384Mi }

# `replicas` is the least number when a service is autoscaled. docs/operations.md gives the measurements.
services:
  ingest:
    replicas: 2
    maxReplicas: 10
    resources:
      requests: { cpu: 600m, memory: 512Mi }
      limits: { cpu: 2, memory: 1Gi }
  denoise:
    replicas: 2
    maxReplicas: 12
    # Waiting messages per replica, by topic, at which KEDA adds one.
    targetLag: { captures.raw: 5000 }
    resources:
      requests: { cpu: 500m, memory: 320Mi }
      limits: { cpu: 2, memory: 512Mi }
  label-refactoring:
    replicas: 2
    maxReplicas: 12
    targetLag: { captures.clean: 5000 }
    resources:
      requests: { cpu: 500m, memory: 576Mi }
      limits: { cpu: 2, memory: 1Gi }
  training:
    replicas: 2
    maxReplicas: 12
    targetLag: { training.requested: 200, population.rollout: 4, scores.issued: 10000 }
    resources:
      requests: { cpu: 1, memory: 1Gi }
      limits: { cpu: 3, memory: 2Gi }
  scoring:
    replicas: 2
    maxReplicas: 20
    resources:
      requests: { cpu: 600m, memory: 640Mi }
      limits: { cpu: 2, memory: 1Gi }

# Scales ingest and scoring. Needs the metrics server.
hpa:
  enabled: true
  # Per replica. Each answers on one thread, so this does not grow with the limit.
  targetCpu: 600m

# Scales denoise, label-refactoring and training, never past KAFKA_PARTITIONS. Needs KEDA.
keda:
  enabled: false

ingress:
  # The Ingress exists once this is set.
  host: ''
  className: ''
  # A kubernetes.io/tls Secret. Leave it empty only where TLS ends before the controller.
  tlsSecret: ''
  # The paths are regular expressions, and an upload can be 40 MiB. Each controller ignores the others' lines.
  annotations:
    traefik.ingress.kubernetes.io/router.pathmatcher: PathRegexp
    nginx.ingress.kubernetes.io/use-regex: 'true'
    nginx.ingress.kubernetes.io/proxy-body-size: 40m
    nginx.org/path-regex: case_sensitive
    nginx.org/client-max-body-size: 40m

networkPolicy:
  enabled: true
  # Who may call the API: any pod of the cluster. Narrow it to your ingress controller and your backends.
  apiFrom:
    - namespaceSelector: {}
  # Who may read /metrics.
  metricsFrom:
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  # Egress rules that reach Kafka and MongoDB. If empty: the ports of KAFKA_BROKERS and 27017, at any address.
  backends: []

# These two need the Prometheus Operator. `labels` are for its selectors.
serviceMonitor:
  enabled: false
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
  # Names of alerts to leave out.
  disabled: []
  # Where your people can read docs/runbook.md.
  runbookUrl: docs/runbook.md

# A ConfigMap that Grafana's sidecar finds by these labels.
dashboard:
  enabled: true
  labels: { grafana_dashboard: '1' }

podAnnotations: {}
podLabels: {}
priorityClassName: ''
nodeSelector: {}
tolerations: []
