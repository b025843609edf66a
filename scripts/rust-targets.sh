# Sourced by the other scripts. `need_targets T...` puts a Rust with those targets on the PATH.
#
# If this Rust lacks one, it is installed: through rustup if that works, and otherwise from
# conda-forge, with micromamba, into target/.

has_targets() {
    for target; do [ -d "$(rustc --print sysroot)/lib/rustlib/$target" ] || return 1; done
}

need_targets() {
    local toolchain=$PWD/target/rust-cross version=1.94.0 action=install
    has_targets "$@" && return
    if [ ! -x "$toolchain/bin/cargo" ]; then
        command -v rustup >/dev/null && rustup target add "$@" && return
        action=create
    fi
    export PATH=$toolchain/bin:$PATH
    has_targets "$@" && return
    if ! command -v micromamba >/dev/null; then
        echo "Rust lacks the target $*, and it takes rustup or micromamba to install it." >&2
        return 1
    fi
    local packages=("rust=$version")
    for target; do packages+=("rust-std-$target=$version"); done
    micromamba "$action" --yes --quiet --prefix "$toolchain" --override-channels \
        --channel conda-forge "${packages[@]}"
    hash -r
}
