# Sourced by each generate.sh: copies its folder to $work, which lasts until it exits, and installs its packages there.
tools=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$tools"/* "$work"
(cd "$work" && npm install --silent --no-audit --no-fund --ignore-scripts --prefer-offline)
