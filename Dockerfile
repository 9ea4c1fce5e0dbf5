FROM node:26-trixie-slim AS node

FROM rust:1.100-trixie AS build
COPY --from=node /usr/local /opt/node
ENV PATH=/opt/node/bin:$PATH
RUN rustup target add wasm32-unknown-unknown
WORKDIR /src
COPY . .
RUN scripts/package

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --uid 900 --user-group settlemate \
    && install -d -o settlemate -g settlemate -m 700 /data
COPY --from=build /src/dist/settlemate /usr/local/bin/
USER settlemate
WORKDIR /data
VOLUME /data
ENV SETTLEMATE_ADDR=0.0.0.0:8787
EXPOSE 8787
ENTRYPOINT ["settlemate"]
CMD ["serve"]
