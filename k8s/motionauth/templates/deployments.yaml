{{- range $name, $service := .Values.services }}
{{- $hasApi := has $name (list "ingest" "scoring") }}
{{- $settings := deepCopy $.Values.settings }}
{{- range $setting, $value := $service.settings }}{{ $_ := set $settings $setting $value }}{{ end }}
{{- $selector := include "motionauth.selector" (list $ $name) | fromYaml | toJson }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "motionauth.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if not (ternary $.Values.hpa.enabled $.Values.keda.enabled $hasApi) }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 25% }
  selector:
    matchLabels: {{ $selector }}
  template:
    metadata:
      {{- include "motionauth.podMetadata" (list $ $name) | nindent 6 }}
    spec:
      {{- include "motionauth.pod" $ | nindent 6 }}
      terminationGracePeriodSeconds: {{ add $settings.SHUTDOWN_DELAY_SECONDS $settings.DRAIN_SECONDS 5 }}
      topologySpreadConstraints:
        {{- range list "topology.kubernetes.io/zone" "kubernetes.io/hostname" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{ $selector }}
          matchLabelKeys: [pod-template-hash]
        {{- end }}
      containers:
        - name: {{ $name }}
          args: [{{ $name }}]
          {{- include "motionauth.container" (list $ $settings) | nindent 10 }}
          resources: {{ toJson $service.resources }}
          ports:
            {{- if $hasApi }}
            - { name: api, containerPort: 8080 }
            {{- end }}
            - { name: ops, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: ops }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: ops }
            periodSeconds: 5
            timeoutSeconds: 5
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "motionauth.metadata" (list $ $name) | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{ $selector }}
{{- end }}
