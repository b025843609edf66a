#!/usr/bin/env bash
# Runs the NEON back end's tests under qemu, and builds for WebAssembly, on an x86-64 Linux machine.
#
# It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, and a Rust
# with the standard library for both targets. Without one, it installs one: through rustup if
# there is that, and otherwise from conda-forge, with micromamba, into target/.
set -euo pipefail
cd "$(dirname "$0")/.."

arm=aarch64-unknown-linux-gnu
wasm=wasm32-unknown-unknown
has_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$1" ]; }

if ! { has_target $arm && has_target $wasm; } &&
    ! { command -v rustup >/dev/null && rustup target add $arm $wasm; }; then
    toolchain=${GRIDCHECK_CROSS_TOOLCHAIN:-$PWD/target/rust-cross}
    if [ ! -x "$toolchain/bin/cargo" ]; then
        micromamba create --yes --quiet --prefix "$toolchain" --override-channels \
            --channel conda-forge rust=1.94.0 "rust-std-$arm=1.94.0" "rust-std-$wasm=1.94.0"
    fi
    export PATH=$toolchain/bin:$PATH
fi

export CARGO_TARGET_DIR=target/cross
cargo build --locked --target $wasm -p gridcheck-read -p gridcheck-judge

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc
cargo test --locked --target $arm -p gridcheck --test exactness --test api
# The reader's fast paths use NEON too.
cargo test --locked --target $arm -p gridcheck-cli --lib layouts
