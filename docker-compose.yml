# Sightscreen on Redis and PostgreSQL. See docs/deployment.md.
name: sightscreen

x-sightscreen: &sightscreen
  build: .
  init: true
  restart: unless-stopped
  environment:
    SIGHTSCREEN_DATABASE_URL: postgresql://sightscreen@postgres/sightscreen
    SIGHTSCREEN_BROKER_URL: redis://redis
    SIGHTSCREEN_PUBLIC_URL: ${SIGHTSCREEN_PUBLIC_URL:-}
    SIGHTSCREEN_CORS_ORIGINS: ${SIGHTSCREEN_CORS_ORIGINS:-}
    SIGHTSCREEN_CONCURRENCY: ${SIGHTSCREEN_CONCURRENCY:-}
    # Apart from the URL, so that it may hold any character.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  api:
    <<: *sightscreen
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["${SIGHTSCREEN_BIND:-127.0.0.1:8000}:8000"]
    volumes: [home:/data, media:/media/sightscreen, models:/models]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 30s

  worker:
    <<: *sightscreen
    command: [worker]
    volumes: [media:/media/sightscreen, models:/models]
    healthcheck:
      test: [CMD-SHELL, 'find "$$SIGHTSCREEN_HOME/worker.alive" -mmin -1 | grep -q .']
      start_period: 30s

  # It carries only wake-up calls, so it keeps nothing.
  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: sightscreen
      POSTGRES_PASSWORD: *password
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sightscreen]
      interval: 5s

volumes:
  database:
  home:
  media:
  models:
