#!/usr/bin/env bash
# Builds the JavaScript package and the web page, then lints, type-checks and tests both.
# It needs Chromium and Firefox on the PATH, or in CHROMIUM and FIREFOX, and util-linux's `script`.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/web.sh build
# The page's verdicts are compared with the command's.
cargo build --locked --bin gridcheck
npm run --silent lint
npm run --silent page:types
npm test --silent
npm run --silent page:test
