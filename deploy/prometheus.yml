global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yaml]

# The rules and the dashboard need two labels: `job` for the installation, and `component` for the service.
scrape_configs:
  - job_name: motionauth
    static_configs:
      - { targets: ['ingest:9464'], labels: { component: ingest } }
      - { targets: ['denoise:9464'], labels: { component: denoise } }
      - { targets: ['label-refactoring:9464'], labels: { component: label-refactoring } }
      - { targets: ['training:9464'], labels: { component: training } }
      - { targets: ['scoring:9464'], labels: { component: scoring } }
