# Targets: server (the default), lambda, and Compose's store.
# The build and the runtime share a Debian release, because the decoders are its libraries.
FROM node:20-bookworm-slim AS web
WORKDIR /src/web
COPY web/package.json web/package-lock.json web/.npmrc ./
RUN npm ci --no-audit --no-fund
COPY web ./
RUN npm run build

FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY scripts/system-libraries.sh scripts/
RUN scripts/system-libraries.sh
COPY go.mod go.sum ./
RUN go mod download
COPY . .
COPY --from=web /src/web/dist web/dist
ARG VERSION=dev
RUN go build -trimpath -tags lambda.norpc -ldflags "-s -w -X albumen/internal/kit/version.Version=$VERSION" -o /out/ ./cmd/...
RUN ALBUMEN_MODELS_DIR=/out/lib /out/storage-api models install --runtime-only && rm -rf /out/lib/.[a-z]*

FROM golang:1.26-bookworm AS build-store
WORKDIR /src
COPY deploy/compose/store ./
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w" -o /out/store .

FROM debian:bookworm-slim AS runtime
COPY scripts/system-libraries.sh /tmp/
RUN /tmp/system-libraries.sh runtime \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* /tmp/* \
    && useradd --uid 10001 --user-group --home-dir /data --create-home albumen

# It runs as root, who owns the volume of objects.
FROM runtime AS store
COPY --from=build-store /out/store /usr/bin/
ENTRYPOINT ["store"]

FROM runtime AS lambda
COPY --from=build /out/thumbnail-lambda /usr/bin/
USER 10001:10001
ENTRYPOINT ["/usr/bin/thumbnail-lambda"]

FROM runtime AS server
COPY --from=build /out/storage-api /out/storage-batch /out/albumen /usr/bin/
COPY --from=build /out/lib /usr/lib/albumen
# A cluster mounts a shared volume here, which takes this owner.
RUN install -d -o 10001 -g 10001 /models
USER 10001:10001
ENV ALBUMEN_LISTEN=:8080 ALBUMEN_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
CMD ["storage-api"]
