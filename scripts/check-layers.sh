#!/usr/bin/env bash
# Holds the direction of dependencies (docs/architecture.md) in the tree at the current folder.
# Given the folder of built objects, it also checks what the mechanics call and keep.
set -euo pipefail
shopt -s globstar nullglob

MOST_FILES=24 # in one folder

# The folders whose headers a file may include, besides its own.
allowed_for() {
    case $1 in
    lib/include/*) echo gamefeel ;;
    lib/core/*) echo gamefeel/gamefeel.h ;;
    lib/input/*) echo gamefeel/gamefeel.h core ;;
    lib/report/*) echo gamefeel/gamefeel.h core input ;;
    lib/cli/*) echo gamefeel/gamefeel.h core input report ;;
    lib/export/*) echo gamefeel core input report "${mechanics[@]}" ;;
    lib/*) echo gamefeel/gamefeel.h "gamefeel/$(cut -d / -f 2 <<<"$1").h" core input ;;
    cmd/*) echo gamefeel core input export cli/cli.h report/{report,plot/plot,escape}.h "${mechanics[@]}" ;;
    esac
}

mapfile -t mechanics < <(find lib -mindepth 1 -maxdepth 1 -type d -printf '%f\n' |
    grep -vxE 'include|core|input|report|cli|export')

# rank["lib/pd/fit"] is the line of lib/pd/layers.txt that names the subfolder; "." is the top.
declare -A rank
for order in {lib,cmd}/*/layers.txt; do
    line=0
    while IFS=: read -r names _; do
        line=$((line + 1))
        for name in $names; do rank[${order%/*}/$name]=$line; done
    done < <(grep -v '^#' "$order")
done

# may_include FILE HEADER ALLOWED
may_include() {
    local file=$1 header=$2 part=${1#*/}
    part=${part%%/*}
    [[ $header != *..* ]] || return 1
    [[ $header == */* ]] || return 0
    if [[ $file != lib/* || ${header%%/*} != "$part" ]]; then
        [[ $3 == *" $header "* || $3 == *" ${header%%/*} "* ]]
        return
    fi
    local from=${file%/*} to=lib/${header%/*}
    ((${rank[$to]:-${rank[$to/.]:-0}} <= ${rank[$from]:-${rank[$from/.]:-0}}))
}

check_includes() {
    local part allowed file header
    for part in {lib,cmd}/*/; do
        allowed=" $(allowed_for "$part" | xargs) "
        while IFS=: read -r file header; do
            may_include "$file" "$header" "$allowed" || echo "$file: may not include $header"
        done < <(grep -rHoP --include='*.[ch]' '^\s*#\s*include\s*("|<(?=gamefeel/))\K[^">]+' "${part%/}")
    done
}

check_folders() {
    local folder files
    for folder in {lib,cmd}/*/**/; do
        folder=${folder%/}
        files=("$folder"/*.[ch])
        ((${#files[@]} <= MOST_FILES)) || echo "$folder: has ${#files[@]} files; split it by job"
        if [[ $folder == lib/*/* && $folder != lib/include/* && ! ${rank[$folder]:-} ]]; then
            echo "$folder: is not in $(cut -d / -f 1-2 <<<"$folder")/layers.txt"
        fi
    done
}

# Below the report, nothing prints, exits, reads the clock or keeps state between calls.
check_objects() {
    local forbidden='stdout|stderr|(__)?v?printf(_chk)?|puts|putchar|perror|_?exit|time|clock|clock_gettime'
    forbidden+='|gettimeofday|s?rand|setlocale|getenv'
    local source object
    for source in lib/**/*.c; do
        object=$1/${source%.c}.o
        nm --defined-only --extern-only "$object" |
            awk -v file="$source" '$3 !~ /^gf_/ { print file ": " $3 " lacks the prefix gf_" }'
        [[ " core input ${mechanics[*]} " == *" $(cut -d / -f 2 <<<"$source") "* ]] || continue
        # The one exit is that of the process which isolate.c starts.
        nm --undefined-only "$object" | sed "$([[ $source != */mesh/isolate.c ]] || echo '/ _exit$/d')" |
            awk -v file="$source" "\$2 ~ /^($forbidden)\$/ { print file \": may not use \" \$2 }"
        objdump --syms "$object" | awk -v file="$source" \
            '/ O \.t?(data|bss)/ && !/\.data\.rel\.ro/ { print file ": keeps state in " $NF }'
    done
}

faults=$(check_includes && check_folders && if (($# > 0)); then check_objects "$1"; fi)
if [[ $faults ]]; then
    echo "$faults" >&2
    exit 1
fi
