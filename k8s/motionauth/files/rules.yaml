# docs/runbook.md has an entry for each alert, and test/deployment/rules.test.yaml a test.
groups:
  - name: motionauth-objectives
    rules:
      # Each objective has a rate of bad requests and a rate that its budget allows. Their ratio is the burn rate.

      # 99.9% of scoring's requests do not fail.
      - record: objective:motionauth_allowed_requests:rate5m
        labels: { objective: scoring-availability }
        expr: 0.001 * sum by (job) (rate(motionauth_http_request_duration_seconds_count{job="motionauth", route=~".*/(score|scores/.*)"}[5m]))
      - record: objective:motionauth_bad_requests:rate5m
        labels: { objective: scoring-availability }
        expr: sum by (job) (rate(motionauth_http_request_duration_seconds_count{job="motionauth", route=~".*/(score|scores/.*)", status=~"5.."}[5m]))

      # 99% of scores are answered within 100 ms.
      - record: objective:motionauth_allowed_requests:rate5m
        labels: { objective: scoring-latency }
        expr: 0.01 * sum by (job) (rate(motionauth_http_request_duration_seconds_count{job="motionauth", route=~".*/score", status="200"}[5m]))
      - record: objective:motionauth_bad_requests:rate5m
        labels: { objective: scoring-latency }
        expr: |
          sum by (job) (rate(motionauth_http_request_duration_seconds_count{job="motionauth", route=~".*/score", status="200"}[5m]))
          - sum by (job) (rate(motionauth_http_request_duration_seconds_bucket{job="motionauth", route=~".*/score", status="200", le="0.1"}[5m]))

      # 99.9% of the other API requests do not fail.
      - record: objective:motionauth_allowed_requests:rate5m
        labels: { objective: ingest-availability }
        expr: 0.001 * sum by (job) (rate(motionauth_http_request_duration_seconds_count{job="motionauth", route!~".*/(score|scores/.*)|other"}[5m]))
      - record: objective:motionauth_bad_requests:rate5m
        labels: { objective: ingest-availability }
        expr: sum by (job) (rate(motionauth_http_request_duration_seconds_count{job="motionauth", route!~".*/(score|scores/.*)|other", status=~"5.."}[5m]))

      - record: objective:motionauth_budget_burn:ratio_rate5m
        expr: objective:motionauth_bad_requests:rate5m{job="motionauth"} / objective:motionauth_allowed_requests:rate5m
      - record: objective:motionauth_budget_burn:ratio_rate30m
        expr: sum_over_time(objective:motionauth_bad_requests:rate5m{job="motionauth"}[30m]) / sum_over_time(objective:motionauth_allowed_requests:rate5m[30m])
      - record: objective:motionauth_budget_burn:ratio_rate1h
        expr: sum_over_time(objective:motionauth_bad_requests:rate5m{job="motionauth"}[1h]) / sum_over_time(objective:motionauth_allowed_requests:rate5m[1h])
      - record: objective:motionauth_budget_burn:ratio_rate6h
        expr: sum_over_time(objective:motionauth_bad_requests:rate5m{job="motionauth"}[6h]) / sum_over_time(objective:motionauth_allowed_requests:rate5m[6h])
      - record: objective:motionauth_budget_burn:ratio_rate3d
        expr: sum_over_time(objective:motionauth_bad_requests:rate5m{job="motionauth"}[3d]) / sum_over_time(objective:motionauth_allowed_requests:rate5m[3d])

      # 2% of a 30-day budget in an hour, or 5% in six. The short window ends the alert soon after the fault.
      - alert: MotionauthBudgetBurningFast
        expr: |
          (objective:motionauth_budget_burn:ratio_rate1h{job="motionauth"} > 14.4 and objective:motionauth_budget_burn:ratio_rate5m > 14.4)
          or (objective:motionauth_budget_burn:ratio_rate6h{job="motionauth"} > 6 and objective:motionauth_budget_burn:ratio_rate30m > 6)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.objective }} will spend its monthly error budget within days.'
          runbook_url: docs/runbook.md#motionauthbudgetburningfast

      # 10% in three days.
      - alert: MotionauthBudgetBurningSlowly
        expr: objective:motionauth_budget_burn:ratio_rate3d{job="motionauth"} > 1 and objective:motionauth_budget_burn:ratio_rate6h > 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.objective }} is on course to miss its monthly objective.'
          runbook_url: docs/runbook.md#motionauthbudgetburningslowly

  - name: motionauth-services
    rules:
      - record: component:motionauth_replicas_up:count
        expr: count by (job, component) (up{job="motionauth"} == 1)

      # By absence, since a service with no pods has no `up` series at all. `serve` is all five in one.
      - alert: MotionauthServiceDown
        expr: |
          (
            absent(component:motionauth_replicas_up:count{job="motionauth", component="ingest"})
            or absent(component:motionauth_replicas_up:count{job="motionauth", component="denoise"})
            or absent(component:motionauth_replicas_up:count{job="motionauth", component="label-refactoring"})
            or absent(component:motionauth_replicas_up:count{job="motionauth", component="training"})
            or absent(component:motionauth_replicas_up:count{job="motionauth", component="scoring"})
          ) unless on (job) component:motionauth_replicas_up:count{component="serve"}
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No replica of {{ $labels.component }} is up.'
          runbook_url: docs/runbook.md#motionauthservicedown

      - alert: MotionauthRestarting
        expr: max by (job, component) (changes(process_start_time_seconds{job="motionauth"}[30m])) >= 3
        labels: { severity: warning }
        annotations:
          summary: 'A replica of {{ $labels.component }} keeps restarting.'
          runbook_url: docs/runbook.md#motionauthrestarting

      - alert: MotionauthEventLoopBlocked
        expr: max by (job, component) (nodejs_eventloop_lag_p99_seconds{job="motionauth", component=~"ingest|scoring|serve"}) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Requests to {{ $labels.component }} wait over 100 ms for its thread.'
          runbook_url: docs/runbook.md#motionautheventloopblocked

  - name: motionauth-pipeline
    rules:
      # Every ingest replica reports the same lag, hence `max`.
      - record: topic:motionauth_consumer_lag_seconds:max
        expr: max by (job, topic) (motionauth_consumer_lag_seconds{job="motionauth"})

      # Training waits its turn by design, and one population fit can take half an hour.
      - alert: MotionauthConsumerLagging
        expr: |
          topic:motionauth_consumer_lag_seconds:max{job="motionauth", topic=~"captures.raw|captures.clean|scores.issued"} > 60
          or topic:motionauth_consumer_lag_seconds:max{job="motionauth", topic="training.requested"} > 15 * 60
          or topic:motionauth_consumer_lag_seconds:max{job="motionauth", topic=~"population.*"} > 2 * 3600
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Messages on {{ $labels.topic }} are waiting too long.'
          runbook_url: docs/runbook.md#motionauthconsumerlagging

      - alert: MotionauthLagNearRetention
        expr: topic:motionauth_consumer_lag_seconds:max{job="motionauth"} > 168 * 3600 / 2
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'Unread messages on {{ $labels.topic }} are halfway to being deleted.'
          runbook_url: docs/runbook.md#motionauthlagnearretention

      - alert: MotionauthLagUnknown
        expr: |
          component:motionauth_replicas_up:count{job="motionauth", component=~"ingest|serve"}
          unless on (job) topic:motionauth_consumer_lag_seconds:max
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Ingest cannot read the consumers' lag. Kafka is probably unreachable.
          runbook_url: docs/runbook.md#motionauthlagunknown

      # A consumer finds these as it starts, before its first scrape, so a new series counts as well as a rise.
      - alert: MotionauthMessagesLost
        expr: |
          sum by (job, topic) (
            increase(motionauth_lost_offsets_total{job="motionauth"}[1h]) > 0
            or (motionauth_lost_offsets_total{job="motionauth"} > 0 unless motionauth_lost_offsets_total offset 1h)
          )
        labels: { severity: critical }
        annotations:
          summary: 'Retention deleted unread messages from {{ $labels.topic }}.'
          runbook_url: docs/runbook.md#motionauthmessageslost

      - alert: MotionauthDeadLetters
        expr: |
          sum by (job, topic) (
            increase(motionauth_dead_letters_total{job="motionauth"}[1h]) > 0
            or (motionauth_dead_letters_total{job="motionauth"} > 0 unless motionauth_dead_letters_total offset 1h)
          )
        labels: { severity: warning }
        annotations:
          summary: 'Invalid messages on {{ $labels.topic }} were set aside.'
          runbook_url: docs/runbook.md#motionauthdeadletters

      - alert: MotionauthBatchesFailing
        expr: sum by (job, topic) (rate(motionauth_batch_retries_total{job="motionauth"}[2m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'Batches from {{ $labels.topic }} keep failing.'
          runbook_url: docs/runbook.md#motionauthbatchesfailing

      - alert: MotionauthTrainingFailing
        expr: sum by (job, task) (increase(motionauth_training_failures_total{job="motionauth"}[30m])) > 2
        labels: { severity: warning }
        annotations:
          summary: 'Training keeps failing at its {{ $labels.task }} task.'
          runbook_url: docs/runbook.md#motionauthtrainingfailing

  # A share is judged only on 100 events or more.
  - name: motionauth-models
    rules:
      # New users are inconclusive by design, and so is a suspended tenant.
      - alert: MotionauthManyInconclusive
        expr: |
          sum by (job, reason) (increase(motionauth_answers_total{job="motionauth", reason!~"none|unknown-profile|enrolling|population-too-small|scoring-suspended"}[1h]))
          / on (job) group_left () (sum by (job) (increase(motionauth_answers_total{job="motionauth"}[1h])) >= 100) > 0.25
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'Over a quarter of answers are inconclusive as {{ $labels.reason }}.'
          runbook_url: docs/runbook.md#motionauthmanyinconclusive

      # Partners send feedback mostly after a step-up, so owners are counted as those accepted plus those known to be rejected.
      - record: job:motionauth_false_rejects:increase1h
        expr: sum by (job) (increase(motionauth_feedback_total{job="motionauth", decision="other", was_owner="true"}[1h]))
      - record: job:motionauth_owners_scored:increase1h
        expr: sum by (job) (increase(motionauth_answers_total{job="motionauth", decision="owner"}[1h])) + job:motionauth_false_rejects:increase1h
      - alert: MotionauthManyFalseRejects
        expr: job:motionauth_false_rejects:increase1h{job="motionauth"} / (job:motionauth_owners_scored:increase1h >= 100) > 0.3
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: Feedback shows that over 30% of owners are taken for someone else.
          runbook_url: docs/runbook.md#motionauthmanyfalserejects

      - record: recipe:motionauth_risk:mean1h
        expr: |
          sum by (job, recipe) (increase(motionauth_risk_sum{job="motionauth"}[1h]))
          / (sum by (job, recipe) (increase(motionauth_risk_count{job="motionauth"}[1h])) >= 100)
      - alert: MotionauthRiskShifted
        expr: abs(recipe:motionauth_risk:mean1h{job="motionauth"} - recipe:motionauth_risk:mean1h offset 1d) > 0.15
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: 'The mean risk under {{ $labels.recipe }} has moved by over 0.15 since this time yesterday.'
          runbook_url: docs/runbook.md#motionauthriskshifted

      - alert: MotionauthManyCapturesSetAside
        expr: |
          sum by (job) (increase(motionauth_refactored_labels_total{job="motionauth", verdict="set-aside"}[6h]))
          / (sum by (job) (increase(motionauth_refactored_labels_total{job="motionauth"}[6h])) >= 100) > 0.5
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: Label refactoring takes over half of unverified captures for someone else's.
          runbook_url: docs/runbook.md#motionauthmanycapturessetaside
