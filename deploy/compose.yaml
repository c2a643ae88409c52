# One machine. Tokens come from deploy/.env, and settings from the repository's config.yaml.
name: tiji

x-locked: &locked
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-tiji: &tiji
  <<: *locked
  init: true
  tmpfs: [/tmp]
  volumes: ["data:/data"]
  depends_on:
    redis:
      condition: service_healthy

services:
  bot:
    <<: *tiji
    image: tiji-bot
    build: {context: .., dockerfile: deploy/Dockerfile, target: bot}
    environment:
      TELEGRAM_TOKEN: ${TELEGRAM_TOKEN:-}
      DISCORD_TOKEN: ${DISCORD_TOKEN:-}
      REDIS_URL: redis://redis:6379
      TIJI_CONFIG: /etc/tiji/config.yaml
      TIJI_HEALTH_ADDRESS: 0.0.0.0:9464
    configs:
      - {source: config, target: /etc/tiji/config.yaml}
    networks: [default, storage]
    ports: ["127.0.0.1:9464:9464"]
    stop_grace_period: 60s
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://127.0.0.1:9464/healthz")
      timeout: 5s
      start_period: 60s

  worker:
    <<: *tiji
    profiles: [train]
    image: tiji-worker
    build: {context: .., dockerfile: deploy/Dockerfile, target: worker}
    environment:
      REDIS_URL: redis://redis:6379
    networks: [storage] # it reads strangers' files, and has no way out
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - >-
          import os, redis, broker.queue as q;
          assert q.Queue(redis.from_url(os.environ["REDIS_URL"])).workers()
      timeout: 15s
      start_period: 60s

  redis:
    <<: *locked
    image: redis:8-alpine
    user: redis
    command: [redis-server, --appendonly, "yes", --save, ""]
    volumes: ["redis:/data"]
    networks: [storage]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s

configs:
  config:
    file: ../config.yaml

networks:
  storage:
    internal: true

volumes:
  data:
  redis:
