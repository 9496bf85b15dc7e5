# `docker compose up` needs no settings. Those that can be changed are in .env.example.
name: quizsite

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-checked: &checked
  interval: 10s
  timeout: 8s
  retries: 3
  start_period: 2m

x-quizsite: &quizsite
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    DATABASE_URL: postgresql://quizsite@postgres:5432/quizsite
    PGPASSFILE: /secrets/pgpass
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    QUIZSITE_API_RATE: ${QUIZSITE_API_RATE:-}
    QUIZSITE_DATA: /data
    QUIZSITE_MODEL: ${QUIZSITE_MODEL:-}
    QUIZSITE_URL: ${QUIZSITE_URL:-http://127.0.0.1:${QUIZSITE_PORT:-8000}}
    QUIZSITE_PROXIES: ${QUIZSITE_PROXIES:-${QUIZSITE_SUBNET:-172.16.238}.2}
  volumes:
    - data:/data
    - secrets:/secrets:ro
  networks: [back]
  # Once it is healthy, web has migrated the database.
  depends_on:
    web: {condition: service_healthy}

services:
  # Makes the database's password on the first start, and ends.
  password:
    build: .
    network_mode: none
    volumes:
      - secrets:/secrets
    command:
      - sh
      - -ec
      - |
        umask 077
        [ -s /secrets/password ] || python -c 'import secrets; print(secrets.token_hex(32))' > /secrets/password
        [ -s /secrets/pgpass ] || echo "*:*:*:quizsite:$$(cat /secrets/password)" > /secrets/pgpass

  web:
    <<: *quizsite
    command: [quizsite, start, --no-worker, --host, 0.0.0.0, --port, "8000"]
    ports:
      - ${QUIZSITE_LISTEN:-127.0.0.1}:${QUIZSITE_PORT:-8000}:8000
    networks: [front, back]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      <<: *checked
      test:
        - CMD
        - python
        - -c
        - |
          from http.client import HTTPConnection
          web = HTTPConnection("127.0.0.1:8000", timeout=5)
          web.request("GET", "/healthz")
          raise SystemExit(web.getresponse().status != 200)

  worker:
    <<: *quizsite
    command: [quizsite, worker]
    # It downloads the language model once, and sends mail.
    networks: [front, back]
    healthcheck:
      <<: *checked
      interval: 30s
      timeout: 20s
      # Asks this container's worker, through Redis.
      test: celery --app quizsite.celery --skip-checks inspect ping --timeout 3 --destination "celery@$$(uname -n)"

  beat:
    <<: *quizsite
    command: [quizsite, beat]
    healthcheck:
      <<: *checked
      # Beat touches this file each time Redis takes a message from it.
      test: find /data/beat-alive -mmin -1 | grep -q .

  postgres:
    <<: *service
    image: postgres:17
    # A failed statement or row can hold an answer, so neither is logged.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    shm_size: 256mb
    environment:
      POSTGRES_USER: quizsite
      POSTGRES_PASSWORD_FILE: /secrets/password
    volumes:
      - postgres:/var/lib/postgresql/data
      - secrets:/secrets:ro
    networks: [back]
    depends_on:
      password: {condition: service_completed_successfully}
    healthcheck:
      <<: *checked
      # Over TCP, because the server that runs during the first set-up listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, quizsite]

  redis:
    <<: *service
    image: redis:7-alpine
    volumes:
      - redis:/data
    networks: [back]
    healthcheck:
      <<: *checked
      test: redis-cli -p 6379 ping | grep -q PONG

  proxy:
    <<: *service
    profiles: [https]
    image: caddy:2-alpine
    environment:
      QUIZSITE_URL: ${QUIZSITE_URL:-https://localhost}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        # Fixed, so that web believes forwarded headers from here and from nowhere else.
        ipv4_address: ${QUIZSITE_SUBNET:-172.16.238}.2
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/healthz"]

networks:
  front:
    ipam:
      config:
        - subnet: ${QUIZSITE_SUBNET:-172.16.238}.0/24
          gateway: ${QUIZSITE_SUBNET:-172.16.238}.1
          ip_range: ${QUIZSITE_SUBNET:-172.16.238}.128/25
  back:
    internal: true

volumes:
  certificates:
  data:
  postgres:
  redis:
  secrets:
