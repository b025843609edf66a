#!/usr/bin/env bash
# Builds the Python package into .venv, then lints, type-checks and tests it.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -x .venv/bin/pip ] || python3 -m venv .venv
.venv/bin/pip install --quiet '.[test,lint]'
.venv/bin/ruff check
.venv/bin/ruff format --check
.venv/bin/mypy
# Some examples in the docs call the command.
cargo build --locked --bin gridcheck
PATH="$PWD/target/debug:$PATH" .venv/bin/pytest "$@"
