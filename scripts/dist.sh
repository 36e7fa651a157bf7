#!/usr/bin/env bash
# Usage: dist.sh VERSION. Writes an archive of the static program for each platform, and their
# checksums, to dist/. PLATFORMS narrows the list.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$1
platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}
if [[ $platforms == *windows* ]] && ! command -v zip >/dev/null; then
  echo 'The Windows archives need zip: install it, as with "sudo apt-get install zip".' >&2
  exit 1
fi

rm -rf dist
for platform in $platforms; do
  os=${platform%/*} arch=${platform#*/}
  name=fortyrace-$version-${os/darwin/macos}-$arch
  echo "$name"
  mkdir -p "dist/$name/deploy"
  CGO_ENABLED=0 GOOS=$os GOARCH=$arch \
    go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/fortyrace
  cp -R LICENSE README.md docs "dist/$name/"
  mkdir -p "dist/$name/web/assets/fonts" && cp web/assets/fonts/OFL.txt "dist/$name/web/assets/fonts/"
  cp deploy/{Caddyfile,nginx.conf,fortyrace.service} "dist/$name/deploy/"
  if [ "$os" = windows ]; then
    (cd dist && zip -qrX "$name.zip" "$name")
  else
    COPYFILE_DISABLE=1 tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done

cd dist
if command -v sha256sum >/dev/null; then sha256sum fortyrace-*; else shasum -a 256 fortyrace-*; fi >SHA256SUMS
