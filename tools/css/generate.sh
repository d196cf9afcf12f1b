#!/bin/sh
# Rewrites the generated files of internal/css/property, where `go generate` runs it. It needs Node, npm and Chromium.
set -eu
. "$(dirname "$0")/../workspace.sh"
node "$work/generate.mjs"
gofmt -w ./*_generated.go ../keyword/*_generated.go
