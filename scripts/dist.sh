#!/usr/bin/env bash
# `make dist`: scripts/dist.sh FOLDER NAME writes FOLDER/NAME.tar.gz, the same bytes every time.
set -euo pipefail
folder=$1 name=$2

if [[ -e .git ]] && date=$(git log -1 --format=%ct 2>/dev/null); then
    sources() { git ls-files -z; }
else # an unpacked tarball, or a copy without its history
    sources() {
        find . \( -name .git -o -path ./build -o -samefile "$folder" \) -prune -o \
            ! -type d -printf '%P\0'
    }
    date=$(stat -c %Y Makefile)
fi

mkdir -p "$folder"
sources | LC_ALL=C sort -z |
    tar --create --null --files-from=- --transform="s,^,$name/,S" --mode=go=rX,u+rw \
        --owner=0 --group=0 --numeric-owner --mtime="@${SOURCE_DATE_EPOCH:-$date}" |
    gzip -9n >"$folder/$name.tar.gz"
echo "$folder/$name.tar.gz"
