#!/usr/bin/env bash
# Runs the NEON back end's tests under qemu, on an x86-64 Linux machine.
#
# It needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross, and a Rust
# with the aarch64 standard library. Without one, it installs one: through rustup if there
# is that, and otherwise from conda-forge, with micromamba, into target/.
set -euo pipefail
cd "$(dirname "$0")/.."

target=aarch64-unknown-linux-gnu
has_target() { [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ]; }

if ! has_target && ! { command -v rustup >/dev/null && rustup target add "$target"; }; then
    toolchain=${GRIDCHECK_ARM_TOOLCHAIN:-$PWD/target/rust-aarch64}
    if [ ! -x "$toolchain/bin/cargo" ]; then
        micromamba create --yes --quiet --prefix "$toolchain" --override-channels \
            --channel conda-forge rust=1.94.0 "rust-std-$target"
    fi
    export PATH=$toolchain/bin:$PATH
fi

export CARGO_TARGET_DIR=target/neon
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
export CC_aarch64_unknown_linux_gnu=aarch64-linux-gnu-gcc
cargo test --locked --target "$target" -p gridcheck --test exactness --test api
# The readers' fast paths use NEON too.
cargo test --locked --target "$target" -p gridcheck-cli --lib layouts
