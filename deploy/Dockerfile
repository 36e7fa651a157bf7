# From the repository's root: docker build -f deploy/Dockerfile -t fortyrace .

FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/fortyrace ./cmd/fortyrace \
 && mkdir /out/data

# Certificate authorities, /tmp and an ordinary user; no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/fortyrace /usr/local/bin/
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV FORTYRACE_DATA=/data
VOLUME /data
EXPOSE 4048
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s CMD ["fortyrace", "health"]
ENTRYPOINT ["fortyrace"]
