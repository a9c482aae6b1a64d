# shellcheck shell=bash
# shellcheck disable=SC2154 # the harness sets `example`
# The files of every command's example, saved in other ways, and replaced by what is past a limit.

# shellcheck source=tests/cli/hardening/caps.bash
source "$ROOT/tests/cli/hardening/caps.bash"

# for_each_example_file TOOL FUNCTION calls it for each file in each of the tool's examples, with
# that file and the command line, in which the file's name is now "saved".
for_each_example_file() {
    local command i tried=0
    for command in $(commands_of "$1"); do
        load_example "$1" "$command"
        for i in "${!example[@]}"; do
            [[ ${example[i]} == data/* && -f ${example[i]} ]] || continue
            "$2" "${example[i]}" "${example[@]:0:i}" saved "${example[@]:i+1}"
            tried=$((tried + 1))
        done
    done
    ((tried > 0))
}

as_powershell() { sed 's/$/\r/' | iconv -f UTF-8 -t UTF-16; }
as_notepad() { printf '\xEF\xBB\xBF%s' "$(sed '$!s/$/\r/')"; }
as_archive() { tr '\n' '\r' | gzip; }

reads_alike() {
    local original=$1 way status=0
    shift
    cp "$original" saved
    "$@" --json >clean 2>err || status=$?
    ((status < 2)) || fail "exit status $status: $*"
    for way in as_powershell as_notepad as_archive; do
        "$way" <"$original" >saved
        exits "$status" "$@" --json
        cmp -s clean out || fail "$way changes the result of: $*"
    done
}

reads_a_file_saved_another_way() { for_each_example_file "$1" reads_alike; }
for_each_tool reads_a_file_saved_another_way

# A gigabyte of CHARACTER after PREFIX, packed into a megabyte.
bomb() {
    printf '%s' "$1" | gzip
    head -c 4194304 /dev/zero | tr '\0' "$2" | gzip >piece
    for _ in $(seq 256); do echo piece; done | xargs cat
}

make_bad_files() {
    mkdir bad
    printf '\x89PNG\r\n\x1A\n\0\0\0\rIHDR' >bad/picture
    seq 100000 | gzip >piece
    head -c 100 piece >bad/cut-gzip
    bomb '' 7 >bad/endless-line
    bomb '{"a":"' x >bad/endless-string
    { printf '{"a":' && head -c 100000 /dev/zero | tr '\0' '['; } >bad/deep
}

refuses_bad_files() {
    local file
    for file in bad/*; do
        ln -sf "$file" saved
        exits 2 capped 300 60 "${@:2}"
        complains saved
    done
}

refuses_what_is_past_a_limit_in_little_memory() {
    make_bad_files
    for_each_example_file "$1" refuses_bad_files

    load_example "$1" "$(commands_of "$1" | sed -n 1p)"
    refuses_bad_files - "${example[@]}" --config saved
    ln -sf bad/endless-string saved
    refuses '64 MiB' "${example[@]}" --config saved
    ln -sf bad/deep saved
    refuses '64 levels' "${example[@]}" --config saved
    refuses combinations capped 100 60 "${example[@]}" --vary seed=1:1e9:100000001
}
for_each_tool refuses_what_is_past_a_limit_in_little_memory
