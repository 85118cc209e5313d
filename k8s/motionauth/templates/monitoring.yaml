{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "motionauth.metadata" (list $) | nindent 2 }}
    {{- with .Values.serviceMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels:
      {{- include "motionauth.selector" (list $ "metrics") | nindent 6 }}
  endpoints:
    - port: ops
      interval: 15s
      relabelings:
        - { action: replace, targetLabel: job, replacement: {{ include "motionauth.job" $ | quote }} }
        - { action: replace, targetLabel: component, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component] }
{{- end }}

{{- if .Values.prometheusRule.enabled }}
{{- /* The file works as it is in any Prometheus. Here it takes this release's job, retention and runbook. */}}
{{- $rules := .Files.Get "files/rules.yaml"
  | replace "job=\"motionauth\"" (printf "job=%q" (include "motionauth.job" $))
  | replace "168 * 3600" (printf "%d * 3600" (int .Values.migration.retentionHours))
  | replace "docs/runbook.md" .Values.prometheusRule.runbookUrl
  | fromYaml }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "motionauth.metadata" (list $) | nindent 2 }}
    {{- with .Values.prometheusRule.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  groups:
    {{- range $rules.groups }}
    - name: {{ .name }}
      rules:
        {{- range .rules }}
        {{- if .alert }}{{ $_ := set .labels "namespace" $.Release.Namespace }}{{ end }}
        {{- if not (has .alert $.Values.prometheusRule.disabled) }}
        {{- list . | toYaml | nindent 8 }}
        {{- end }}
        {{- end }}
    {{- end }}
{{- end }}

{{- if .Values.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "motionauth.metadata" (list $ "dashboard") | nindent 2 }}
    {{- with .Values.dashboard.labels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  motionauth.json: |
    {{- .Files.Get "files/dashboard.json" | nindent 4 }}
{{- end }}
