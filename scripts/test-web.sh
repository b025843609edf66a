#!/usr/bin/env bash
# Builds the web page, then lints, type-checks and tests it. It needs Chromium on the PATH, or in CHROMIUM.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/web.sh build
# The page's verdicts are compared with the command's.
cargo build --locked --bin gridcheck
cd web
npm run --silent lint
npm run --silent types
npm test --silent
