#!/usr/bin/env bash
# Builds the JavaScript package into js/dist. npm runs it for `npm pack` and for an install from git.
#
# It needs Rust and Node.js 20.19 or later, and installs the rest into target/ and node_modules/.
set -euo pipefail
cd "$(dirname "$0")/.."

command -v cargo >/dev/null || { echo "Building gridcheck from its source needs Rust." >&2 && exit 1; }
command -v npm >/dev/null || { echo "This needs Node.js 20.19 or later, with npm." >&2 && exit 1; }
[ node_modules/.package-lock.json -nt package-lock.json ] ||
    npm ci --ignore-scripts --include=dev --no-audit --no-fund >&2

wasm=wasm32-unknown-unknown
source scripts/rust-targets.sh
need_targets $wasm >&2
export CARGO_TARGET_DIR=target/cross
cargo build --locked --target $wasm --profile web -p gridcheck-wasm
# The small module leaves out the solver that learns, and WebAssembly's vectors.
RUSTFLAGS="--cfg gridcheck_lite" cargo build --locked --target $wasm --profile lite -p gridcheck-lite

generated=js/src/generated
rm -rf $generated
for module in web/gridcheck_wasm lite/gridcheck_lite; do
    cargo run --locked -p gridcheck-bindgen -- $CARGO_TARGET_DIR/$wasm/$module.wasm $generated
done
node js/build.js
