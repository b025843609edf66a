#!/usr/bin/env bash
# Builds the web page into web/dist and serves it on localhost. With `build`, it only builds.
#
# It needs Rust and Node.js 20.19 or later, and installs the rest into target/ and node_modules/.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-serve} in
    build | serve) ;;
    *) echo "usage: scripts/web.sh [build]" >&2 && exit 2 ;;
esac

scripts/build-js.sh
npm run --silent page:build
[ "${1:-serve}" = build ] || exec npm run --silent page:serve
