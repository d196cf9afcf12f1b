#!/bin/sh
# Rewrites the data of internal/js/intl/cldr, where `go generate` runs it. It needs Node and npm.
set -eu
. "$(dirname "$0")/../workspace.sh"
node "$work/generate.mjs" cldr.zip
cp "$work/node_modules/cldr-core/LICENSE" LICENSE
