# The whole system on one machine, for trials: one broker, one mongod, no passwords, and ports on loopback only.
name: motionauth

x-motionauth: &motionauth
  image: motionauth:local
  # Built by `migrate`, and never looked for in a registry.
  pull_policy: never
  environment:
    MOTIONAUTH_KAFKA_BROKERS: kafka:9092
    MOTIONAUTH_MONGODB_URL: mongodb://mongodb:27017/motionauth
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']

x-healthcheck: &healthcheck
  interval: 10s
  timeout: 10s
  start_period: 60s

x-service: &service
  <<: *motionauth
  restart: unless-stopped
  # MOTIONAUTH_DRAIN_SECONDS and a margin.
  stop_grace_period: 35s
  depends_on:
    migrate: { condition: service_completed_successfully }
  healthcheck:
    <<: *healthcheck
    test: [CMD, node, -e, "fetch('http://127.0.0.1:9464/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

services:
  kafka:
    image: apache/kafka:4.1.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      <<: *healthcheck
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, 'kafka:9092', --list]

  mongodb:
    image: mongo:8.0
    restart: unless-stopped
    command: [mongod, --quiet, --wiredTigerCacheSizeGB, '1']
    volumes: ['mongodb:/data/db']
    healthcheck:
      <<: *healthcheck
      test: [CMD, mongosh, --quiet, --eval, 'db.adminCommand({ ping: 1 })']

  migrate:
    <<: *motionauth
    build: { context: ., dockerfile: deploy/Dockerfile }
    pull_policy: build
    command: [migrate]
    depends_on:
      kafka: { condition: service_healthy }
      mongodb: { condition: service_healthy }

  ingest:
    <<: *service
    command: [ingest]
    ports: ['127.0.0.1:8080:8080']

  denoise:
    <<: *service
    command: [denoise]

  label-refactoring:
    <<: *service
    command: [label-refactoring]

  training:
    <<: *service
    command: [training]

  scoring:
    <<: *service
    command: [scoring]
    ports: ['127.0.0.1:8081:8080']

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ['127.0.0.1:9090:9090']
    volumes:
      - ./deploy/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./k8s/motionauth/files/rules.yaml:/etc/prometheus/rules.yaml:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:9090/-/ready']

  grafana:
    image: grafana/grafana:12.3.0
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_AUTH_BASIC_ENABLED: 'false'
      GF_AUTH_DISABLE_LOGIN_FORM: 'true'
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/motionauth.json
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/motionauth.yml:ro
      - ./deploy/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/motionauth.yml:ro
      - ./k8s/motionauth/files/dashboard.json:/etc/grafana/dashboards/motionauth.json:ro
    healthcheck:
      <<: *healthcheck
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:3000/api/health']

volumes:
  kafka:
  mongodb:
  prometheus:
