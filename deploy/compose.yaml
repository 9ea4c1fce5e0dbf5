# SettleMate behind Caddy, on a host that DOMAIN points at. From this folder:
#
#   DOMAIN=pay.example.com docker compose up -d
#
# Other settings go in a .env file in this folder. docs/deploying.md has the rest.
name: settlemate

services:
  settlemate:
    build: ..
    restart: unless-stopped
    # It finishes the money calls in flight before it exits.
    stop_grace_period: 90s
    env_file:
      - path: .env
        required: false
    # These win over the file, since the proxy and the volume depend on them.
    environment:
      SETTLEMATE_ADDR: 0.0.0.0:8787
      SETTLEMATE_DATA: /data/settlemate-data
      SETTLEMATE_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the name of this host, such as pay.example.com}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    stop_grace_period: 90s
    depends_on:
      - settlemate
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    volumes:
      - certificates:/data

configs:
  caddyfile:
    content: |
      {
        # A failed request is logged with its address, and the address of a customer's page is its key.
        log {
          format filter {
            request>uri delete
            request>headers delete
          }
        }
      }

      ${DOMAIN} {
        header Strict-Transport-Security max-age=31536000
        reverse_proxy settlemate:8787
      }

volumes:
  data:
  certificates:
