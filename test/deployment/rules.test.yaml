# For `promtool test rules`. A check without `exp_alerts` expects silence.
rule_files: [../../k8s/motionauth/files/rules.yaml]
evaluation_interval: 1m

tests:
  - name: 5% of scores fail for half an hour, after a healthy hour
    interval: 1m
    input_series:
      - series: motionauth_http_request_duration_seconds_count{job="motionauth", route="/P/score", status="200"}
        values: 0+950x200
      - series: motionauth_http_request_duration_seconds_bucket{job="motionauth", route="/P/score", status="200", le="0.1"}
        values: 0+945x200
      - series: motionauth_http_request_duration_seconds_count{job="motionauth", route="/P/score", status="503"}
        values: 0x60 50+50x29 1500x110
      - series: motionauth_http_request_duration_seconds_count{job="motionauth", route="/P/captures", status="400"}
        values: 0+500x200
    alert_rule_test:
      - { eval_time: 65m, alertname: MotionauthBudgetBurningFast }
      - eval_time: 90m
        alertname: MotionauthBudgetBurningFast
        exp_alerts:
          - exp_labels: { job: motionauth, objective: scoring-availability, severity: critical }
            exp_annotations:
              summary: scoring-availability will spend its monthly error budget within days.
              runbook_url: docs/runbook.md#motionauthbudgetburningfast
      - { eval_time: 130m, alertname: MotionauthBudgetBurningFast }

  - name: 2% of scores are slow, and 0.2% of uploads fail
    interval: 1m
    input_series:
      - series: motionauth_http_request_duration_seconds_count{job="motionauth", route="/P/score", status="200"}
        values: 0+1000x90
      - series: motionauth_http_request_duration_seconds_bucket{job="motionauth", route="/P/score", status="200", le="0.1"}
        values: 0+980x90
      - series: motionauth_http_request_duration_seconds_count{job="motionauth", route="/P/captures", status="202"}
        values: 0+998x90
      - series: motionauth_http_request_duration_seconds_count{job="motionauth", route="/P/captures", status="500"}
        values: 0+2x90
    alert_rule_test:
      - { eval_time: 90m, alertname: MotionauthBudgetBurningFast }
      - { eval_time: 50m, alertname: MotionauthBudgetBurningSlowly }
      - eval_time: 90m
        alertname: MotionauthBudgetBurningSlowly
        exp_alerts:
          - exp_labels: { job: motionauth, objective: scoring-latency, severity: warning }
            exp_annotations:
              summary: scoring-latency is on course to miss its monthly objective.
              runbook_url: docs/runbook.md#motionauthbudgetburningslowly
          - exp_labels: { job: motionauth, objective: ingest-availability, severity: warning }
            exp_annotations:
              summary: ingest-availability is on course to miss its monthly objective.
              runbook_url: docs/runbook.md#motionauthbudgetburningslowly

  - name: denoise stops answering, training loses its pods, and scoring one of two
    interval: 1m
    input_series:
      - series: up{job="motionauth", component="ingest"}
        values: 1x20
      - series: up{job="motionauth", component="denoise"}
        values: 1x5 0x15
      - series: up{job="motionauth", component="label-refactoring"}
        values: 1x20
      - series: up{job="motionauth", component="training"}
        values: 1x5 stale
      - series: up{job="motionauth", component="scoring", instance="a"}
        values: 1x20
      - series: up{job="motionauth", component="scoring", instance="b"}
        values: 1x5 0x15
    alert_rule_test:
      - { eval_time: 7m, alertname: MotionauthServiceDown }
      - eval_time: 9m
        alertname: MotionauthServiceDown
        exp_alerts:
          - exp_labels: { job: motionauth, component: denoise, severity: critical }
            exp_annotations:
              summary: No replica of denoise is up.
              runbook_url: docs/runbook.md#motionauthservicedown
          - exp_labels: { job: motionauth, component: training, severity: critical }
            exp_annotations:
              summary: No replica of training is up.
              runbook_url: docs/runbook.md#motionauthservicedown

  - name: serve stands for all five
    interval: 1m
    input_series:
      - series: up{job="motionauth", component="serve"}
        values: 1x20
    alert_rule_test:
      - { eval_time: 20m, alertname: MotionauthServiceDown }

  - name: denoise restarts three times, and ingest once
    interval: 1m
    input_series:
      - series: process_start_time_seconds{job="motionauth", component="denoise"}
        values: 1 1 2 2 3 3 4x40
      - series: process_start_time_seconds{job="motionauth", component="ingest"}
        values: 1 1 2x44
    alert_rule_test:
      - { eval_time: 5m, alertname: MotionauthRestarting }
      - eval_time: 10m
        alertname: MotionauthRestarting
        exp_alerts:
          - exp_labels: { job: motionauth, component: denoise, severity: warning }
            exp_annotations:
              summary: A replica of denoise keeps restarting.
              runbook_url: docs/runbook.md#motionauthrestarting
      - { eval_time: 40m, alertname: MotionauthRestarting }

  - name: scoring and denoise are busy, and nobody waits on denoise
    interval: 1m
    input_series:
      - series: nodejs_eventloop_lag_p99_seconds{job="motionauth", component="scoring"}
        values: 0.2x20
      - series: nodejs_eventloop_lag_p99_seconds{job="motionauth", component="ingest"}
        values: 0.05x20
      - series: nodejs_eventloop_lag_p99_seconds{job="motionauth", component="denoise"}
        values: 0.2x20
    alert_rule_test:
      - { eval_time: 5m, alertname: MotionauthEventLoopBlocked }
      - eval_time: 15m
        alertname: MotionauthEventLoopBlocked
        exp_alerts:
          - exp_labels: { job: motionauth, component: scoring, severity: warning }
            exp_annotations:
              summary: Requests to scoring wait over 100 ms for its thread.
              runbook_url: docs/runbook.md#motionautheventloopblocked

  - name: each topic has its own patience
    interval: 1m
    input_series:
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="captures.raw"}
        values: 0+60x20
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="captures.clean"}
        values: 30x20
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="training.requested"}
        values: 1000x20
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="population.requested"}
        values: 1800x20
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="population.rollout"}
        values: 8000x20
    alert_rule_test:
      - { eval_time: 9m, alertname: MotionauthConsumerLagging }
      - eval_time: 15m
        alertname: MotionauthConsumerLagging
        exp_alerts:
          - exp_labels: { job: motionauth, topic: captures.raw, severity: warning }
            exp_annotations:
              summary: Messages on captures.raw are waiting too long.
              runbook_url: docs/runbook.md#motionauthconsumerlagging
          - exp_labels: { job: motionauth, topic: training.requested, severity: warning }
            exp_annotations:
              summary: Messages on training.requested are waiting too long.
              runbook_url: docs/runbook.md#motionauthconsumerlagging
          - exp_labels: { job: motionauth, topic: population.rollout, severity: warning }
            exp_annotations:
              summary: Messages on population.rollout are waiting too long.
              runbook_url: docs/runbook.md#motionauthconsumerlagging

  - name: a backlog passes three and a half days
    interval: 1m
    input_series:
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="captures.raw"}
        values: 302000+60x20
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="captures.clean"}
        values: 200000+60x20
    alert_rule_test:
      - { eval_time: 5m, alertname: MotionauthLagNearRetention }
      - eval_time: 15m
        alertname: MotionauthLagNearRetention
        exp_alerts:
          - exp_labels: { job: motionauth, topic: captures.raw, severity: critical }
            exp_annotations:
              summary: Unread messages on captures.raw are halfway to being deleted.
              runbook_url: docs/runbook.md#motionauthlagnearretention

  - name: ingest stops reporting lag
    interval: 1m
    input_series:
      - series: up{job="motionauth", component="ingest"}
        values: 1x20
      - series: motionauth_consumer_lag_seconds{job="motionauth", topic="captures.raw"}
        values: 0x5 stale
    alert_rule_test:
      - { eval_time: 9m, alertname: MotionauthLagUnknown }
      - eval_time: 15m
        alertname: MotionauthLagUnknown
        exp_alerts:
          - exp_labels: { job: motionauth, component: ingest, severity: critical }
            exp_annotations:
              summary: Ingest cannot read the consumers' lag. Kafka is probably unreachable.
              runbook_url: docs/runbook.md#motionauthlagunknown

  - name: messages are lost, on one topic before the consumer's first scrape
    interval: 1m
    input_series:
      - series: motionauth_lost_offsets_total{job="motionauth", topic="captures.raw"}
        values: _x70 3x80
      - series: motionauth_lost_offsets_total{job="motionauth", topic="captures.clean"}
        values: 0x70 1x80
      - series: motionauth_lost_offsets_total{job="motionauth", topic="scores.issued"}
        values: 0x150
    alert_rule_test:
      - { eval_time: 65m, alertname: MotionauthMessagesLost }
      - eval_time: 75m
        alertname: MotionauthMessagesLost
        exp_alerts:
          - exp_labels: { job: motionauth, topic: captures.raw, severity: critical }
            exp_annotations:
              summary: Retention deleted unread messages from captures.raw.
              runbook_url: docs/runbook.md#motionauthmessageslost
          - exp_labels: { job: motionauth, topic: captures.clean, severity: critical }
            exp_annotations:
              summary: Retention deleted unread messages from captures.clean.
              runbook_url: docs/runbook.md#motionauthmessageslost
      - { eval_time: 140m, alertname: MotionauthMessagesLost }

  - name: messages are invalid, on one topic before the consumer's first scrape
    interval: 1m
    input_series:
      - series: motionauth_dead_letters_total{job="motionauth", topic="captures.raw"}
        values: _x70 3x80
      - series: motionauth_dead_letters_total{job="motionauth", topic="captures.clean"}
        values: 0x70 1x80
      - series: motionauth_dead_letters_total{job="motionauth", topic="scores.issued"}
        values: 0x150
    alert_rule_test:
      - { eval_time: 65m, alertname: MotionauthDeadLetters }
      - eval_time: 75m
        alertname: MotionauthDeadLetters
        exp_alerts:
          - exp_labels: { job: motionauth, topic: captures.raw, severity: warning }
            exp_annotations:
              summary: Invalid messages on captures.raw were set aside.
              runbook_url: docs/runbook.md#motionauthdeadletters
          - exp_labels: { job: motionauth, topic: captures.clean, severity: warning }
            exp_annotations:
              summary: Invalid messages on captures.clean were set aside.
              runbook_url: docs/runbook.md#motionauthdeadletters
      - { eval_time: 140m, alertname: MotionauthDeadLetters }

  - name: one topic is retried for good, and one for three minutes
    interval: 1m
    input_series:
      - series: motionauth_batch_retries_total{job="motionauth", topic="captures.clean"}
        values: 0+12x20
      - series: motionauth_batch_retries_total{job="motionauth", topic="captures.raw"}
        values: 0+12x3 36x17
    alert_rule_test:
      - { eval_time: 8m, alertname: MotionauthBatchesFailing }
      - eval_time: 13m
        alertname: MotionauthBatchesFailing
        exp_alerts:
          - exp_labels: { job: motionauth, topic: captures.clean, severity: warning }
            exp_annotations:
              summary: Batches from captures.clean keep failing.
              runbook_url: docs/runbook.md#motionauthbatchesfailing

  - name: a population fit fails every five minutes, and a profile once
    interval: 1m
    input_series:
      - series: motionauth_training_failures_total{job="motionauth", task="population"}
        values: 0x4 1x4 2x4 3x4 4x4
      - series: motionauth_training_failures_total{job="motionauth", task="profile"}
        values: 0x4 1x20
    alert_rule_test:
      - { eval_time: 7m, alertname: MotionauthTrainingFailing }
      - eval_time: 22m
        alertname: MotionauthTrainingFailing
        exp_alerts:
          - exp_labels: { job: motionauth, task: population, severity: warning }
            exp_annotations:
              summary: Training keeps failing at its population task.
              runbook_url: docs/runbook.md#motionauthtrainingfailing

  - name: a sensor goes missing, while many are enrolling
    interval: 1m
    input_series:
      - series: motionauth_answers_total{job="motionauth", decision="owner", reason="none"}
        values: 0+3x60
      - series: motionauth_answers_total{job="motionauth", decision="inconclusive", reason="enrolling"}
        values: 0+3x60
      - series: motionauth_answers_total{job="motionauth", decision="inconclusive", reason="missing-sensor"}
        values: 0+3x60
      - series: motionauth_answers_total{job="motionauth", decision="inconclusive", reason="flat"}
        values: 0+1x60
    alert_rule_test:
      - { eval_time: 35m, alertname: MotionauthManyInconclusive }
      - eval_time: 45m
        alertname: MotionauthManyInconclusive
        exp_alerts:
          - exp_labels: { job: motionauth, reason: missing-sensor, severity: warning }
            exp_annotations:
              summary: Over a quarter of answers are inconclusive as missing-sensor.
              runbook_url: docs/runbook.md#motionauthmanyinconclusive

  - name: false rejects go from 20% to 50%, while strangers are rightly rejected
    interval: 1m
    input_series:
      - series: motionauth_answers_total{job="motionauth", decision="owner", reason="none"}
        values: 0+8x200
      - series: motionauth_feedback_total{job="motionauth", decision="other", was_owner="true"}
        values: 0+2x90 188+8x110
      - series: motionauth_feedback_total{job="motionauth", decision="other", was_owner="false"}
        values: 0+20x200
    alert_rule_test:
      - { eval_time: 90m, alertname: MotionauthManyFalseRejects }
      - eval_time: 160m
        alertname: MotionauthManyFalseRejects
        exp_alerts:
          - exp_labels: { job: motionauth, severity: warning }
            exp_annotations:
              summary: Feedback shows that over 30% of owners are taken for someone else.
              runbook_url: docs/runbook.md#motionauthmanyfalserejects

  - name: the mean risk goes from 0.2 to 0.5, and under another recipe to 0.3
    interval: 1m
    input_series:
      - series: motionauth_risk_count{job="motionauth", recipe="fused"}
        values: 0+10x1620
      - series: motionauth_risk_sum{job="motionauth", recipe="fused"}
        values: 0+2x1500 3005+5x120
      - series: motionauth_risk_count{job="motionauth", recipe="hybrid"}
        values: 0+10x1620
      - series: motionauth_risk_sum{job="motionauth", recipe="hybrid"}
        values: 0+2x1500 3003+3x120
    alert_rule_test:
      - { eval_time: 1500m, alertname: MotionauthRiskShifted }
      - eval_time: 1600m
        alertname: MotionauthRiskShifted
        exp_alerts:
          - exp_labels: { job: motionauth, recipe: fused, severity: warning }
            exp_annotations:
              summary: The mean risk under fused has moved by over 0.15 since this time yesterday.
              runbook_url: docs/runbook.md#motionauthriskshifted

  - name: the share set aside goes from 40% to 80%
    interval: 1m
    input_series:
      - series: motionauth_refactored_labels_total{job="motionauth", verdict="accepted"}
        values: 0+2x300
      - series: motionauth_refactored_labels_total{job="motionauth", verdict="set-aside"}
        values: 0+1.33x120 168+8x180
    alert_rule_test:
      - { eval_time: 120m, alertname: MotionauthManyCapturesSetAside }
      - eval_time: 240m
        alertname: MotionauthManyCapturesSetAside
        exp_alerts:
          - exp_labels: { job: motionauth, severity: warning }
            exp_annotations:
              summary: Label refactoring takes over half of unverified captures for someone else's.
              runbook_url: docs/runbook.md#motionauthmanycapturessetaside
