{{/* Short enough for the longest suffix, "-label-refactoring". */}}
{{- define "motionauth.name" -}}
{{- ternary .Release.Name (printf "%s-motionauth" .Release.Name) (contains "motionauth" .Release.Name) | trunc 45 | trimSuffix "-" -}}
{{- end }}

{{/* Prometheus's `job` label, which keeps two installations apart. */}}
{{- define "motionauth.job" -}}
{{ .Release.Namespace }}/{{ include "motionauth.name" . }}
{{- end }}

{{/* These take (list $ COMPONENT). Without a component they stand for the whole release. */}}
{{- define "motionauth.selector" -}}
app.kubernetes.io/name: motionauth
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- range rest . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "motionauth.labels" -}}
{{- $ := first . -}}
{{ include "motionauth.selector" . }}
app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end }}

{{/* It ends with the labels, so that a caller can add to them. */}}
{{- define "motionauth.metadata" -}}
{{- $ := first . -}}
name: {{ prepend (rest .) (include "motionauth.name" $) | join "-" }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "motionauth.labels" . | nindent 2 }}
{{- end }}
