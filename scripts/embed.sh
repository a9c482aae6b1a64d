#!/bin/sh
# Prints the C source of gf_embedded_files (lib/core/embedded.h) for the given files under data/.
set -eu

echo '#include "core/embedded.h"'
index=0
for file in "$@"; do
    echo "static const unsigned char file_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'const gf_source gf_embedded_files[] = {'
index=0
for file in "$@"; do
    echo "    {\"${file#data/}\", file_$index, sizeof file_$index - 1},"
    index=$((index + 1))
done
echo '    {0}};'
