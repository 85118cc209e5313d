{{- if .Values.networkPolicy.enabled }}
# The services never call each other. Kubelet's probes are not subject to policies.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "motionauth.metadata" (list $) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "motionauth.selector" (list $) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  {{- /* An empty `from` would admit everyone, so an empty list leaves its rule out. */}}
  {{- with .Values.networkPolicy.metricsFrom }}
  ingress:
    - from: {{ toJson . }}
      ports: [{ port: 9464 }]
  {{- end }}
  egress:
    {{- include "motionauth.egress" $ | nindent 4 }}
{{- with .Values.networkPolicy.apiFrom }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "motionauth.metadata" (list $ "api") | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "motionauth.selector" (list $) | nindent 6 }}
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [ingest, scoring] }
  policyTypes: [Ingress]
  ingress:
    - from: {{ toJson . }}
      ports: [{ port: 8080 }]
{{- end }}
{{- end }}
