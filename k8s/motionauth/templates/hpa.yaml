{{- if .Values.hpa.enabled }}
{{- range $name, $service := pick .Values.services "ingest" "scoring" }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "motionauth.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "motionauth.name" $ }}-{{ $name }} }
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ max $service.replicas $service.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: AverageValue, averageValue: {{ quote $.Values.hpa.targetCpu }} }
{{- end }}
{{- end }}
