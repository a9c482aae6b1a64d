#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the named jobs need and this machine lacks.
#
#   scripts/setup.sh [--check] JOB...      JOB is build, plot, test, lint or bench
#
# With --check it only names what is missing.
set -euo pipefail

program() { command -v "$1" >/dev/null; }
library() { "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null; }
file() { [[ -e $1 ]]; }
header() { echo "#include <$1>" | ${CC:-cc} -E - >/dev/null 2>&1; }

# One line per package: the job, the package, and how to tell that it is there.
needs() {
    cat <<'TABLE'
build  make               program make
build  gcc                header  stddef.h
build  libc6-dev          header  stdio.h
build  pkg-config         program pkg-config
build  libgsl-dev         library gsl
build  libcjson-dev       library libcjson
build  zlib1g-dev         library zlib
build  libyaml-dev        library yaml-0.1
plot   gnuplot-nox        program gnuplot
plot   fontconfig         program fc-list
test   check              library check
test   jq                 program jq
test   time               file    /usr/bin/time
lint   clang-format       program clang-format
lint   clang-tidy         program clang-tidy
lint   shellcheck         program shellcheck
lint   mypy               program mypy
bench  jq                 program jq
bench  time               file    /usr/bin/time
bench  g++                program g++
bench  libbox2d-dev       file    /usr/include/box2d/box2d.h
TABLE
}

check_only=false
if [[ ${1:-} == --check ]]; then
    check_only=true
    shift
fi

missing=()
while read -r job package probe subject; do
    if [[ " $* " == *" $job "* ]] && ! "$probe" "$subject"; then
        missing+=("$package")
    fi
done < <(needs)
((${#missing[@]})) || exit 0

if $check_only || ! program apt-get; then
    echo "Missing packages (Debian and Ubuntu names): ${missing[*]}" >&2
    echo "Install them yourself, or run: scripts/setup.sh $*" >&2
    exit 1
fi

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing: ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
