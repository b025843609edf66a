#!/usr/bin/env bash
# Runs the NEON back end's tests under qemu, on an x86-64 Linux machine.
#
# It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
set -euo pipefail
cd "$(dirname "$0")/.."

arm=aarch64-unknown-linux-gnu
source scripts/rust-targets.sh
need_targets $arm

export CARGO_TARGET_DIR=target/cross
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
# One build serves the library's tests and those of the reader's fast paths, which use NEON too.
cargo test --locked --target $arm --no-default-features -p gridcheck -p gridcheck-cli --tests -- \
    api:: designs:: exactness:: solutions:: layouts::
