# El Grande behind Caddy, with PostgreSQL. docs/hosting.md says what to put into .env.
name: el-grande

services:
  app:
    build: .
    command: [el-grande, serve, --host, 0.0.0.0, --port, "8000", --workers, "${WORKERS:-2}"]
    environment:
      EL_GRANDE_DATABASE_URL: postgresql://grande@database/grande
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env} # apart, so that it needs no escaping
      EL_GRANDE_ADMIN_PASSWORD: ${EL_GRANDE_ADMIN_PASSWORD:-}
      EL_GRANDE_METRICS_TOKEN: ${EL_GRANDE_METRICS_TOKEN:-}
      # Safe only while this service publishes no port: Caddy replaces the headers that a visitor sends.
      EL_GRANDE_TRUSTED_PROXIES: "*"
    depends_on:
      database:
        condition: service_healthy
    init: true
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: grande
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    healthcheck:
      # Over TCP, which stays closed while the first start sets the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, grande]
      interval: 2s
      retries: 30
    volumes:
      - matches:/var/lib/postgresql/data
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - app
    restart: unless-stopped

volumes:
  matches:
  certificates:
