{{/* What the services and the migration share. Each takes $, except where it says otherwise. */}}

{{/* Takes (list $ COMPONENT). */}}
{{- define "motionauth.podMetadata" -}}
{{- $ := first . -}}
labels:
  {{- merge (include "motionauth.labels" . | fromYaml) $.Values.podLabels | toYaml | nindent 2 }}
{{- with $.Values.podAnnotations }}
annotations: {{ toJson . }}
{{- end }}
{{- end }}

{{- define "motionauth.pod" -}}
automountServiceAccountToken: false
# Service links would add MOTIONAUTH_*_PORT variables, which look like settings.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  fsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $field, $value := pick .Values "priorityClassName" "nodeSelector" "tolerations" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
volumes:
  - name: secrets
    projected:
      defaultMode: 0440
      sources:
        {{- range $setting, $secret := .Values.secrets }}
        - secret:
            name: {{ quote $secret.name }}
            items: [{ key: {{ quote $secret.key }}, path: {{ $setting }} }]
        {{- end }}
{{- end }}

{{/* Takes (list $ SETTINGS). */}}
{{- define "motionauth.container" -}}
{{- $ := first . -}}
image: {{ printf "%s:%s" $.Values.image.repository ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $.Values.image.pullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
terminationMessagePolicy: FallbackToLogsOnError
volumeMounts:
  - { name: secrets, mountPath: /etc/motionauth, readOnly: true }
env:
  {{- range $setting, $value := last . }}
  - { name: MOTIONAUTH_{{ $setting }}, value: {{ quote $value }} }
  {{- end }}
  {{- range $setting, $_ := $.Values.secrets }}
  - { name: MOTIONAUTH_{{ $setting }}_FILE, value: /etc/motionauth/{{ $setting }} }
  {{- end }}
{{- end }}

{{- define "motionauth.egress" -}}
- ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
{{- with .Values.networkPolicy.backends }}
{{ toYaml . }}
{{- else }}
- ports:
    - port: 27017
    {{- range regexFindAll ":[0-9]+\\s*(,|$)" .Values.settings.KAFKA_BROKERS -1 }}
    - port: {{ regexFind "[0-9]+" . }}
    {{- end }}
{{- end }}
{{- end }}
