#!/usr/bin/env bash
# Builds the web page into web/dist and serves it on localhost. With `build`, it only builds.
#
# It needs Rust and Node.js 20.19 or later, and installs the rest into target/ and web/.
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-serve} in
    build | serve) ;;
    *) echo "usage: scripts/web.sh [build]" >&2 && exit 2 ;;
esac
command -v npm >/dev/null || { echo "The page needs Node.js 20.19 or later, with npm." >&2 && exit 1; }

# The tool must have the library's version. It runs for a second, so it is not optimised.
version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
PATH=$PWD/target/tools/bin:$PATH
if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen --root target/tools
fi

wasm=wasm32-unknown-unknown
source scripts/rust-targets.sh
need_targets $wasm
cargo build --locked --target-dir target/cross --target $wasm --profile web -p gridcheck-web
wasm-bindgen --remove-name-section --remove-producers-section --target web --out-dir web/wasm target/cross/$wasm/web/gridcheck_web.wasm

cd web
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
npm run --silent build
[ "${1:-serve}" = build ] || exec npm run --silent serve
