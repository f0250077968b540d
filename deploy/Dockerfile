# From the project's root:
#   docker build -f deploy/Dockerfile -t paizhuo .
#   docker run -d --restart unless-stopped -p 8080:8080 -v paizhuo:/data --name paizhuo paizhuo

FROM rust:1-bookworm AS build
WORKDIR /src
COPY . .
RUN scripts/package && mkdir -m 700 /data

# The binary is static and has the page inside, so the image holds only it and the CAs for TLS to PostgreSQL and NATS.
FROM scratch
COPY --from=build /src/target/release/paizhuo /usr/bin/paizhuo
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
ENV PATH=/usr/bin PAIZHUO_DATA=/data PAIZHUO_LISTEN=0.0.0.0:8080 MALLOC_ARENA_MAX=2
EXPOSE 8080
ENTRYPOINT ["/usr/bin/paizhuo"]
CMD ["serve"]
