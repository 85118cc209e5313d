{{- if .Values.keda.enabled }}
{{- $groups := dict "captures.raw" "denoise" "captures.clean" "label-refactoring" "training.requested" "training" "population.rollout" "training-rollout" "scores.issued" "training-metrics" }}
{{- $parameters := dict "KAFKA_SASL_USERNAME" "username" "KAFKA_SASL_PASSWORD" "password" "KAFKA_TLS_CA" "ca" "KAFKA_TLS_CERT" "cert" "KAFKA_TLS_KEY" "key" }}
{{- $secrets := omit .Values.secrets "MONGODB_URL" }}
{{- $settings := .Values.settings }}
{{- $topicPrefix := $settings.KAFKA_TOPIC_PREFIX | default "" }}
{{- if $secrets }}
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "motionauth.metadata" (list $) | nindent 2 }}
spec:
  secretTargetRef:
    {{- range $setting, $secret := $secrets }}
    - { parameter: {{ get $parameters $setting }}, name: {{ quote $secret.name }}, key: {{ quote $secret.key }} }
    {{- end }}
{{- end }}
{{- range $name, $service := omit .Values.services "ingest" "scoring" }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "motionauth.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: { name: {{ include "motionauth.name" $ }}-{{ $name }} }
  # A replica beyond the partition count would be given nothing to read.
  minReplicaCount: {{ min $service.replicas $settings.KAFKA_PARTITIONS }}
  maxReplicaCount: {{ min (max $service.replicas $service.maxReplicas) $settings.KAFKA_PARTITIONS }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # Each change of size rebalances the group.
        scaleDown: { stabilizationWindowSeconds: 900 }
  triggers:
    {{- range $topic, $lag := $service.targetLag }}
    - type: kafka
      metadata:
        bootstrapServers: {{ nospace $settings.KAFKA_BROKERS | quote }}
        topic: {{ print $topicPrefix $topic | quote }}
        consumerGroup: {{ print ($settings.KAFKA_GROUP_PREFIX | default $topicPrefix) (get $groups $topic) | quote }}
        lagThreshold: {{ int $lag | quote }}
        offsetResetPolicy: earliest
        {{- if or $settings.KAFKA_TLS $secrets.KAFKA_TLS_CA $secrets.KAFKA_TLS_CERT }}
        tls: enable
        {{- end }}
        {{- if $secrets.KAFKA_SASL_USERNAME }}
        sasl: {{ $settings.KAFKA_SASL_MECHANISM | default "scram-sha-512" | replace "-sha-" "_sha" }}
        {{- end }}
      {{- if $secrets }}
      authenticationRef: { name: {{ include "motionauth.name" $ }} }
      {{- end }}
    {{- end }}
{{- end }}
{{- end }}
