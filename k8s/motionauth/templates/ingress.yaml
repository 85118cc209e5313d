{{- with .Values.ingress }}
{{- if .host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "motionauth.metadata" (list $) | nindent 2 }}
  annotations:
    {{- toYaml .annotations | nindent 4 }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - { hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }} }
  {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          # Some controllers match the decoded path, in which an id may hold slashes and line breaks.
          - path: /v1/(?s)(signing-key|users/.+/devices/.+/(score|model|scores/[0-9a-f]+(/redeem)?))$
            pathType: ImplementationSpecific
            backend:
              service: { name: {{ include "motionauth.name" $ }}-scoring, port: { name: api } }
          - path: /
            pathType: Prefix
            backend:
              service: { name: {{ include "motionauth.name" $ }}-ingest, port: { name: api } }
{{- end }}
{{- end }}
