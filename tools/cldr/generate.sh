#!/bin/sh
# Rewrites the data of internal/js/intl/cldr, where `go generate` runs it. It needs Node and npm.
set -eu
tools=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$tools"/* "$work"
(cd "$work" && npm install --silent --no-audit --no-fund --ignore-scripts --prefer-offline)
node "$work/generate.mjs" cldr.zip
cp "$work/node_modules/cldr-core/LICENSE" LICENSE
