#!/usr/bin/env bash
# Unpacks the arm64 builds of the libraries into the given folder, from the machine's own apt
# sources. It keeps its own package lists, so it needs no root and changes nothing else.
set -euo pipefail
"$(dirname "$0")/setup.sh" --check cross

script=$(realpath "$0")
mkdir -p "$1"
sysroot=$(cd "$1" && pwd)
! cmp -s "$script" "$sysroot/complete" || exit 0

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache
touch status
options=(-qq -o Acquire::Retries=3
    -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o "APT::Sandbox::User=$(id -un)"
    -o "Dir::State::Lists=$work/lists" -o "Dir::State::status=$work/status" -o "Dir::Cache=$work/cache")

# A source with no arm64 packages is no obstacle, as long as another has these.
apt-get "${options[@]}" update || true
development=(libgsl-dev libcjson-dev zlib1g-dev libunistring-dev libexpat1-dev libgeos-dev libassimp-dev)
# The C and C++ libraries come with the cross compiler.
mapfile -t packages < <(LC_ALL=C apt-cache "${options[@]}" depends --important --recurse "${development[@]}" |
    grep -E '^(libgsl|libcjson|zlib1g|libunistring|libexpat|libgeos|libassimp|libdraco|libminizip|libpugixml)')
apt-get "${options[@]}" download "${packages[@]}"
for package in ./*.deb; do dpkg-deb --extract "$package" "$sysroot"; done

# Before /usr was merged, zlib lay in /lib, behind a link that leads out of the sysroot.
if [[ -d $sysroot/lib/aarch64-linux-gnu ]]; then
    cp -a "$sysroot"/lib/aarch64-linux-gnu/. "$sysroot/usr/lib/aarch64-linux-gnu"
    ln -sf libz.so.1 "$sysroot/usr/lib/aarch64-linux-gnu/libz.so"
fi
cp "$script" "$sysroot/complete" # so that a change to the list unpacks it again
