#!/bin/sh
# Rewrites the generated files of internal/js/idl, where `go generate` runs it. It needs Node and npm.
set -eu
. "$(dirname "$0")/../workspace.sh"
node "$work/generate.mjs" ../surface/chromium.tsv .
gofmt -w ./*_generated.go
