#!/usr/bin/env bash
# Holds the direction of dependencies (docs/architecture.md) in the tree at the current folder.
# Given the folder of built objects, it also checks what the mechanics call and keep.
set -euo pipefail

# The folders whose headers a file may include, besides its own.
allowed_for() {
    case $1 in
    lib/include/*) ;;
    lib/core/*) echo gamefeel/gamefeel.h ;;
    lib/input/*) echo gamefeel/gamefeel.h core ;;
    lib/report/*) echo gamefeel/gamefeel.h core input ;;
    lib/cli/*) echo gamefeel/gamefeel.h core input report ;;
    lib/export/*) echo gamefeel core input report "${mechanics[@]}" ;;
    lib/*) echo gamefeel/gamefeel.h "gamefeel/$(cut -d / -f 2 <<<"$1").h" core input ;;
    cmd/*) echo gamefeel core input export cli/cli.h report/{report,plot,escape}.h "${mechanics[@]}" ;;
    esac
}

mapfile -t mechanics < <(find lib -mindepth 1 -maxdepth 1 -type d -printf '%f\n' |
    grep -vxE 'include|core|input|report|cli|export')

check_includes() {
    local folder allowed file header
    for folder in lib/include/gamefeel lib/*/ cmd/*/; do
        folder=${folder%/}
        allowed=" $(basename "$folder") $(allowed_for "$folder/" | xargs) "
        while IFS=: read -r file header; do
            if [[ $header == *..* || ($header == */* && $allowed != *" $header "* &&
                $allowed != *" ${header%%/*} "*) ]]; then
                echo "$file: may not include $header"
            fi
        done < <(grep -HsoP '^\s*#\s*include\s*("|<(?=gamefeel/))\K[^">]+' "$folder"/*.[ch])
    done
}

# Below the report, nothing prints, exits, reads the clock or keeps state between calls.
check_objects() {
    local forbidden='stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|_?exit|time|clock|clock_gettime'
    forbidden+='|gettimeofday|s?rand|setlocale|getenv'
    local source object
    for source in lib/*/*.c; do
        object=$1/${source%.c}.o
        nm --defined-only --extern-only "$object" |
            awk -v file="$source" '$3 !~ /^gf_/ { print file ": " $3 " lacks the prefix gf_" }'
        [[ " core input ${mechanics[*]} " == *" $(cut -d / -f 2 <<<"$source") "* ]] || continue
        nm --undefined-only "$object" |
            awk -v file="$source" "\$2 ~ /^($forbidden)\$/ { print file \": may not use \" \$2 }"
        objdump --syms "$object" | awk -v file="$source" \
            '/ O \.t?(data|bss)/ && !/\.data\.rel\.ro/ { print file ": keeps state in " $NF }'
    done
}

faults=$(check_includes && if (($# > 0)); then check_objects "$1"; fi)
if [[ $faults ]]; then
    echo "$faults" >&2
    exit 1
fi
