{{- if .Values.migration.enabled }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "motionauth.metadata" (list $ "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    metadata:
      {{- include "motionauth.podMetadata" (list $ "migrate") | nindent 6 }}
    spec:
      {{- include "motionauth.pod" $ | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          args: [migrate, --retention-hours, {{ quote .Values.migration.retentionHours }}]
          {{- include "motionauth.container" (list $ .Values.settings) | nindent 10 }}
          resources: {{ toJson .Values.migration.resources }}
{{- if .Values.networkPolicy.enabled }}
---
# The job runs before the release's own policies exist or change, perhaps in a namespace that denies by default.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "motionauth.metadata" (list $ "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: '-1'
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  podSelector:
    matchLabels:
      {{- include "motionauth.selector" (list $ "migrate") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  egress:
    {{- include "motionauth.egress" $ | nindent 4 }}
{{- end }}
{{- end }}
