# The cluster profile on one machine. docs/install.md explains it.
name: albumen

x-service: &service
  restart: unless-stopped
  logging: { driver: local }

x-healthy: &healthy { interval: 10s, timeout: 5s, retries: 6, start_period: 3m }

x-generated: &generated
  secrets: { condition: service_completed_successfully }

x-albumen-settings: &albumen-settings
  ALBUMEN_PUBLIC_URL: https://${ALBUMEN_HOST:-localhost}:${ALBUMEN_PORT:-8443}
  ALBUMEN_TRUSTED_PROXIES: &proxy-address 172.29.87.254 # not its network: clients can arrive as the gateway
  ALBUMEN_METRICS_LISTEN: ":9090"
  ALBUMEN_SIGNUP: ${ALBUMEN_SIGNUP:-invite}
  ALBUMEN_DEFAULT_QUOTA: ${ALBUMEN_DEFAULT_QUOTA:-}
  ALBUMEN_MODELS_DIR: /models
  ALBUMEN_SECRET_KEYS_FILE: /secrets/secret-keys
  ALBUMEN_MYSQL_DSN_FILE: /secrets/mysql-dsn
  ALBUMEN_MYSQL_REPLICA_DSN_FILE: /secrets/mysql-replica-dsn
  ALBUMEN_REDIS_URL_FILE: /secrets/redis-url
  ALBUMEN_RABBITMQ_URL_FILE: /secrets/rabbitmq-url
  ALBUMEN_ROLLING_CHECK: hashes # this store bills for no reading, and unlike AWS it doesn't check its files itself
  ALBUMEN_S3_BUCKET: albumen
  ALBUMEN_S3_CREATE_BUCKET: "on"
  ALBUMEN_S3_ENDPOINT: http://s3:7070
  ALBUMEN_S3_PUBLIC_ENDPOINT: https://${ALBUMEN_HOST:-localhost}:${ALBUMEN_STORE_PORT:-9443}
  ALBUMEN_S3_ACCESS_KEY: albumen
  ALBUMEN_S3_SECRET_KEY_FILE: /secrets/s3-secret-key

x-albumen: &albumen
  <<: *service
  build: &build { context: ., target: server }
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  volumes:
    - { type: volume, source: secrets, target: /secrets, read_only: true, volume: { subpath: albumen } }
    - models:/models
    - /tmp
  healthcheck: { <<: *healthy, test: [CMD, curl, -fsS, "http://127.0.0.1:8080/readyz"] }
  # It runs without the replica, Redis and RabbitMQ, so it doesn't wait for them.
  depends_on:
    <<: *generated
    mysql: { condition: service_healthy }
    s3: { condition: service_healthy }

x-mysql: &mysql
  <<: *service
  image: mysql:8.4
  stop_grace_period: 1m
  # Over TCP, because the server that sets up the data folder listens on a socket alone.
  healthcheck: { <<: *healthy, test: [CMD, mysqladmin, ping, --host=127.0.0.1, --silent] }
  depends_on: *generated

services:
  secrets:
    build: *build
    user: root
    network_mode: none
    entrypoint: [/secrets.sh, /secrets, /tls, "${ALBUMEN_HOST:-localhost}"]
    volumes:
      - ./deploy/compose/secrets.sh:/secrets.sh:ro
      - secrets:/secrets
      - ${ALBUMEN_TLS_DIR:-./data/tls}:/tls

  proxy:
    <<: *service
    image: nginx:1.30
    networks: { default: { ipv4_address: *proxy-address } }
    ports:
      - ${ALBUMEN_PORT:-8443}:8443
      - ${ALBUMEN_STORE_PORT:-9443}:9443
    volumes:
      - ./deploy/compose/nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./deploy/nginx/albumen-http.inc:/etc/nginx/albumen-http.inc:ro
      - ./deploy/nginx/albumen-server.inc:/etc/nginx/albumen-server.inc:ro
      - ${ALBUMEN_TLS_DIR:-./data/tls}:/tls:ro
    healthcheck: { <<: *healthy, test: [CMD, curl, -fsSk, "https://127.0.0.1:8443/healthz"] }
    depends_on:
      <<: *generated
      api: { condition: service_healthy }

  api:
    <<: *albumen
    environment: { <<: *albumen-settings, ALBUMEN_ROLE: api }

  worker:
    <<: *albumen
    environment: { <<: *albumen-settings, ALBUMEN_ROLE: worker }

  mysql:
    <<: *mysql
    command:
      - --server-id=1
      - --gtid-mode=ON
      - --enforce-gtid-consistency=ON
      - --binlog-row-image=MINIMAL
      - --innodb-buffer-pool-size=1G
      - --innodb-redo-log-capacity=256M
      - --performance-schema=OFF
      # Threads that spin or only hand work on take cores that the other services need.
      - --innodb-log-writer-threads=OFF
      - --innodb-sync-spin-loops=0
    environment:
      MYSQL_ROOT_PASSWORD_FILE: /secrets/root
      MYSQL_DATABASE: albumen
      MYSQL_USER: albumen
      MYSQL_PASSWORD_FILE: /secrets/albumen
      MYSQL_INITDB_SKIP_TZINFO: "1"
    volumes:
      - mysql:/var/lib/mysql
      - &mysql-secrets { type: volume, source: secrets, target: /secrets, read_only: true, volume: { subpath: mysql } }
      - { type: volume, source: secrets, target: /docker-entrypoint-initdb.d, read_only: true, volume: { subpath: mysql-primary } }

  replica:
    <<: *mysql
    command:
      - --server-id=2
      - --gtid-mode=ON
      - --enforce-gtid-consistency=ON
      - --read-only=ON
      - --relay-log=relay
      - --innodb-buffer-pool-size=1G
      - --innodb-redo-log-capacity=256M
      - --performance-schema=OFF
      - --innodb-log-writer-threads=OFF
      - --innodb-sync-spin-loops=0
      # What a crash makes the replica forget, it fetches again. Take these away before promoting it.
      - --innodb-flush-log-at-trx-commit=0
      - --relay-log-recovery=ON
      - --skip-log-bin
      - --replica-parallel-workers=0
    environment:
      MYSQL_ROOT_PASSWORD_FILE: /secrets/root
      MYSQL_INITDB_SKIP_TZINFO: "1"
    volumes:
      - replica:/var/lib/mysql
      - *mysql-secrets
      - { type: volume, source: secrets, target: /docker-entrypoint-initdb.d, read_only: true, volume: { subpath: mysql-replica } }

  redis:
    <<: *service
    image: redis:7.2
    command: [redis-server, /secrets/redis.conf, --save, ""]
    volumes:
      - { type: volume, source: secrets, target: /secrets, read_only: true, volume: { subpath: redis } }
    healthcheck:
      <<: *healthy
      test: [CMD-SHELL, 'REDISCLI_AUTH=$$(cut -d" " -f2 /secrets/redis.conf) redis-cli ping | grep -q PONG']
    depends_on: *generated

  rabbitmq:
    <<: *service
    image: rabbitmq:4.2
    hostname: rabbitmq # its data folder is named after the host
    environment: { RABBITMQ_CONFIG_FILE: /secrets/rabbitmq.conf }
    volumes:
      - rabbitmq:/var/lib/rabbitmq
      - { type: volume, source: secrets, target: /secrets, read_only: true, volume: { subpath: rabbitmq } }
    healthcheck: { <<: *healthy, test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/5672"] }
    depends_on: *generated

  s3:
    <<: *service
    build: { context: ., target: store }
    entrypoint: [sh, -c, "ROOT_SECRET_KEY=$$(cat /secrets/key) exec store :7070 /objects"]
    environment: { ROOT_ACCESS_KEY: albumen }
    volumes:
      - objects:/objects
      - { type: volume, source: secrets, target: /secrets, read_only: true, volume: { subpath: s3 } }
    healthcheck: { <<: *healthy, test: [CMD, curl, -fsS, "http://127.0.0.1:7070/health"] }
    depends_on: *generated

  prometheus:
    <<: *service
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    volumes:
      - ./deploy/monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    healthcheck: { <<: *healthy, test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9090/-/ready"] }

  loki:
    <<: *service
    profiles: [monitoring]
    image: grafana/loki:3.5.0
    command: [-config.file=/etc/loki/local-config.yaml, -reporting.enabled=false]
    volumes: [loki:/loki]

  alloy:
    <<: *service
    profiles: [monitoring]
    image: grafana/alloy:v1.10.0
    command: [run, --disable-reporting, --storage.path=/var/lib/alloy/data, /etc/alloy/logs.alloy]
    volumes:
      - ./deploy/monitoring/logs.alloy:/etc/alloy/logs.alloy:ro
      - /var/run/docker.sock:/var/run/docker.sock:ro
      - alloy:/var/lib/alloy/data
    depends_on: [loki]

  grafana:
    <<: *service
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    environment:
      GF_SERVER_ROOT_URL: https://${ALBUMEN_HOST:-localhost}:${ALBUMEN_PORT:-8443}/grafana/
      GF_SERVER_SERVE_FROM_SUB_PATH: "true"
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/admin
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/albumen.json
    volumes:
      - ./deploy/monitoring/grafana/datasources.yml:/etc/grafana/provisioning/datasources/albumen.yml:ro
      - ./deploy/monitoring/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/albumen.yml:ro
      - ./deploy/monitoring/grafana/albumen.json:/etc/grafana/dashboards/albumen.json:ro
      - grafana:/var/lib/grafana
      - { type: volume, source: secrets, target: /secrets, read_only: true, volume: { subpath: grafana } }
    healthcheck: { <<: *healthy, test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:3000/api/health"] }
    depends_on: *generated

networks:
  default:
    # Without IPv6 here, Docker relays IPv6 clients from its gateway, and they all share one address and its limits.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.29.87.0/24 }, { subnet: "fd6c:a1b0:87::/64" }] }

volumes:
  models:
  secrets:
  mysql:
  replica:
  rabbitmq:
  objects:
  prometheus:
  loki:
  alloy:
  grafana:
