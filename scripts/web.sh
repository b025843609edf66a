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

# Workbooks have a module of their own, which the page loads only when it is given one.
wasm=wasm32-unknown-unknown
source scripts/rust-targets.sh
need_targets $wasm >&2
export CARGO_TARGET_DIR=target/cross
cargo build --locked --target $wasm --profile web -p gridcheck-workbook
cargo run --locked -p gridcheck-bindgen -- \
    $CARGO_TARGET_DIR/$wasm/web/gridcheck_workbook.wasm web/src/generated

npm run --silent page:build
[ "${1:-serve}" = build ] || exec npm run --silent page:serve
