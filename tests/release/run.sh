#!/usr/bin/env bash
# `make test-release`: builds each released commit from git history, and holds the present tools and
# library to it with promises.sh.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=${BUILD:-build}

mapfile -t commits < <(sed '/^#/d' tests/release/releases.txt)
for commit in "${commits[@]}"; do
    if [[ ! -e .git ]] || ! git cat-file -e "$commit^{commit}" 2>/dev/null; then
        echo "Skipped the release $commit: it is not in the git history here."
        continue
    fi
    tree=$build/release/$commit
    if [[ ! -e $tree/Makefile ]]; then
        mkdir -p "$tree"
        git archive "$commit" | tar -x -C "$tree"
    fi
    env -u MAKEFLAGS -u BUILD -u ONLY make -s -j"$(nproc)" -C "$tree" all
    echo "Against the release $commit:"
    RELEASE=$(realpath "$tree") tests/run.sh tests/release/promises.sh
done
