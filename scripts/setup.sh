#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that the named jobs need and this machine lacks.
#
#   scripts/setup.sh [--check] JOB...
#
# JOB is build, plot, test, engines, lint, fuzz, bench, package or cross. With --check it only names what is
# missing. A package marked ? is optional: it is installed only where the distribution has it.
set -euo pipefail

program() { command -v "$1" >/dev/null; }
library() { "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null; }
file() { [[ -e $1 ]]; }
header() { echo "#include <$1>" | ${CC:-cc} -E - >/dev/null 2>&1; }
font() { [[ $(fc-list "$1" 2>/dev/null) ]]; }
runtime() { [[ -e $(clang -print-runtime-dir 2>/dev/null)/libclang_rt.$1-$(uname -m).a ]]; }

# One line per package: the job, the package, and how to tell that it is there.
needs() {
    cat <<'TABLE'
build    make                   program make
build    gcc                    header  stddef.h
build    libc6-dev              header  stdio.h
build    pkg-config             program pkg-config
build    libgsl-dev             library gsl
build    libcjson-dev           library libcjson
build    zlib1g-dev             library zlib
build    libunistring-dev       header  unistr.h
build    libexpat1-dev          library expat
build    libgeos-dev            library geos >= 3.11
build    libassimp-dev          library assimp
plot     gnuplot-nox            program gnuplot
plot     fontconfig             program fc-list
test     check                  library check
test     jq                     program jq
test     time                   file    /usr/bin/time
test     gzip                   program gzip
test     g++                    program g++
test     bsdutils               program script
test     parallel               program parallel
test     libxml2-utils          program xmllint
test     locales                file    /usr/share/i18n/locales/de_DE
test     groff-base             program groff
test     cmark-gfm              program cmark-gfm
test     zsh?                   program zsh
test     fish?                  program fish
test     fonts-vlgothic?        font    :lang=ja
test     godot3-server?         program godot3-server
engines  g++                    program g++
engines  mono-mcs?              program mcs
engines  mono-runtime?          program mono
engines  nodejs?                program node
engines  chromium?              program chromium
lint     clang                  program clang
lint     clang-format           program clang-format
lint     clang-tidy             program clang-tidy
lint     shellcheck             program shellcheck
lint     mypy                   program mypy
fuzz     clang                  program clang
fuzz     libclang-rt-dev?       runtime fuzzer
bench    jq                     program jq
bench    time                   file    /usr/bin/time
bench    g++                    program g++
bench    libbox2d-dev           file    /usr/include/box2d/box2d.h
package  git                    program git
package  dpkg-dev               program dpkg-shlibdeps
cross    gcc-aarch64-linux-gnu  program aarch64-linux-gnu-gcc
cross    libc6-dev-arm64-cross  file    /usr/aarch64-linux-gnu/include/stdio.h
cross    qemu-user              program qemu-aarch64
TABLE
}

check_only=false
if [[ ${1:-} == --check ]]; then
    check_only=true
    shift
fi

missing=()
wished=()
while read -r job package probe subject; do
    if [[ " $* " != *" $job "* ]] || "$probe" "$subject"; then continue; fi
    if [[ $package == *\? ]]; then wished+=("${package%\?}"); else missing+=("$package"); fi
done < <(needs)

as_root=()
((EUID == 0)) || as_root=(sudo)
if ((${#missing[@]})) && { $check_only || ! program apt-get || ! program "${as_root[0]:-true}"; }; then
    echo "Missing packages (Debian and Ubuntu names): ${missing[*]}" >&2
    echo "Install them yourself, or run: scripts/setup.sh $*" >&2
    exit 1
fi
if $check_only || ! program apt-get; then exit 0; fi

apt() {
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 "$@" >&2
}

install() {
    echo "Installing: $*" >&2
    apt install -y --no-install-recommends "$@"
}

if ((${#missing[@]})); then
    apt update || echo 'Going on with the package lists at hand.' >&2
    install "${missing[@]}"
elif ((EUID != 0)) && ! sudo -n true 2>/dev/null; then
    exit 0 # what is only optional is not worth asking for a password
fi
for package in "${wished[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") == *'Candidate: '[0-9]* ]]; then
        install "$package" || true
    fi
done
