#!/bin/sh
# Rewrites the generated files of internal/css/property, where `go generate` runs it. It needs Node, npm and Chromium.
set -eu
tools=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$tools"/* "$work"
(cd "$work" && npm install --silent --no-audit --no-fund --ignore-scripts --prefer-offline)
node "$work/generate.mjs"
gofmt -w ./*_generated.go ../keyword/*_generated.go
