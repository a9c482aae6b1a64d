#!/usr/bin/env bash
# `make dist`: scripts/dist.sh FOLDER NAME writes FOLDER/NAME.tar.gz, the same bytes every time.
set -euo pipefail
folder=$1 name=$2

if [[ -e .git ]]; then
    sources() { git ls-files -z; }
    date=$(git log -1 --format=%ct)
else # an unpacked tarball
    sources() { find . \( -path ./build -o -path "./$folder" \) -prune -o ! -type d -printf '%P\0'; }
    date=$(stat -c %Y Makefile)
fi

mkdir -p "$folder"
sources | LC_ALL=C sort -z |
    tar --create --null --files-from=- --transform="s,^,$name/,S" --mode=go=rX,u+rw \
        --owner=0 --group=0 --numeric-owner --mtime="@${SOURCE_DATE_EPOCH:-$date}" |
    gzip -9n >"$folder/$name.tar.gz"
echo "$folder/$name.tar.gz"
