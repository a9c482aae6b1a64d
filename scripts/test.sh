#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to make (ONLY=pd).
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh build plot test
make -s -j"$(nproc)" test "$@"
