# A shared Ogive. docs/deployment.md has the steps.
name: ogive

x-ogive: &ogive
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &logging
    driver: local
  environment:
    OGIVE_DATABASE_URL: postgresql://ogive@postgres:5432/ogive
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a random POSTGRES_PASSWORD in .env, as docs/deployment.md shows}
    OGIVE_BROKER_URL: redis://redis:6379/0
    OGIVE_BROKER_PASSWORD: ${REDIS_PASSWORD:?Put a random REDIS_PASSWORD in .env, as docs/deployment.md shows}
    OGIVE_ACCOUNTS: "1"
    OGIVE_PUBLIC_URL: ${OGIVE_PUBLIC_URL:-}
    OGIVE_CONCURRENCY: ${OGIVE_CONCURRENCY:-}
    OGIVE_JOB_SECONDS: ${OGIVE_JOB_SECONDS:-}
    OGIVE_JOB_MEMORY_MB: ${OGIVE_JOB_MEMORY_MB:-}
    OGIVE_LEASE_SECONDS: ${OGIVE_LEASE_SECONDS:-}
    OGIVE_WARM_UP: ${OGIVE_WARM_UP:-}
    # A container's own files lie on the same disk as the volume.
    OGIVE_RESERVE_MB: ${OGIVE_RESERVE_MB:-1500}
    OGIVE_LOG_LEVEL: ${OGIVE_LOG_LEVEL:-}
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}

x-long-running: &long-running
  restart: unless-stopped
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

services:
  migrate:
    <<: *ogive
    command: [ogive, migrate]
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: [*ogive, *long-running]
    command: [ogive, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["${OGIVE_PUBLISH:-8000}:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/api/v1/ready')"]
      interval: 15s
      timeout: 10s
      start_period: 30s

  worker:
    <<: [*ogive, *long-running]
    command: [ogive, worker]
    healthcheck:
      test: [CMD, ogive, worker, --check]
      interval: 30s
      timeout: 20s
      start_period: 30s

  postgres:
    # Keep this major version and the mount path below: existing volumes hold a version 17 cluster, which
    # later versions cannot open, and images from 18 on look for data elsewhere. See docs/deployment.md.
    image: postgres:17
    restart: unless-stopped
    logging: *logging
    # An error's details can quote a row.
    command: [postgres, -c, log_error_verbosity=terse, -c, max_connections=300]
    environment:
      POSTGRES_USER: ogive
      POSTGRES_DB: ogive
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which stays closed while the image first sets the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, ogive]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:8
    restart: unless-stopped
    logging: *logging
    # It holds only job IDs, which are sent again if they are lost, so it saves nothing.
    command: [redis-server, --port, "6379", --save, "", --requirepass, "${REDIS_PASSWORD:?}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?}
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", -e, ping]
      interval: 5s

volumes:
  database:
