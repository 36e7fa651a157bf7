# Two servers on one Redis, with Caddy in front. See docs/hosting.md.
#
#   docker compose up --build -d                             http://localhost
#   DOMAIN=cards.example.org docker compose up --build -d    HTTPS, with a certificate of its own

x-server: &server
  build:
    context: .
    dockerfile: deploy/Dockerfile
    args:
      VERSION: ${VERSION:-}
  environment:
    FORTYRACE_REDIS: redis://redis:6379
    FORTYRACE_PUBLIC_URL: ${PUBLIC_URL:-}
    FORTYRACE_OPERATOR_TOKEN: ${OPERATOR_TOKEN:-}
    # The ranges that Docker draws its networks from. Only Caddy publishes a port.
    FORTYRACE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    FORTYRACE_ADMIN_ADDR: ":9048"
    # Long enough for Caddy's health check to notice.
    FORTYRACE_DRAIN_DELAY: 2s
    FORTYRACE_LOG_FORMAT: json
  depends_on:
    redis:
      condition: service_healthy
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s
  restart: unless-stopped

services:
  server1: *server
  server2: *server

  redis:
    image: redis:8-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      # While it loads its data, Redis answers with an error.
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      timeout: 3s
      start_period: 1m
    restart: unless-stopped

  caddy:
    image: caddy:2-alpine
    environment:
      DOMAIN: ${DOMAIN:-http://}
      SERVERS: server1:4048 server2:4048
    ports:
      - ${HTTP_PORT:-80}:80
      - ${HTTPS_PORT:-443}:443
      - ${HTTPS_PORT:-443}:443/udp # HTTP/3, which Caddy offers to browsers
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      server1:
        condition: service_healthy
      server2:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 10s
      timeout: 3s
    restart: unless-stopped

volumes:
  redis:
  caddy:
