# shellcheck shell=bash
# The files of every command's example, saved in other ways, and replaced by what is past a limit.

# shellcheck source=tests/cli/hardening/caps.bash
source "$ROOT/tests/cli/hardening/caps.bash"

# Calls FUNCTION once for each file in each example, with that file and the command line, in which
# the file's name is now "saved".
for_each_example_file() {
    local tool command i tried=0
    for tool in $(tools); do
        for command in $(commands_of "$tool"); do
            example_of "$tool" "$command"
            for i in "${!example[@]}"; do
                [[ ${example[i]} == data/* && -f ${example[i]} ]] || continue
                "$1" "${example[i]}" "${example[@]:0:i}" saved "${example[@]:i+1}"
                tried=$((tried + 1))
            done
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

test_a_file_saved_another_way_gives_the_same_report() { for_each_example_file reads_alike; }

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

test_a_file_past_a_limit_is_refused_by_name_in_little_memory() {
    make_bad_files
    for_each_example_file refuses_bad_files
}

test_so_is_a_config() {
    local tool
    make_bad_files
    for tool in $(tools); do
        example_of "$tool" "$(commands_of "$tool" | sed -n 1p)"
        refuses_bad_files - "${example[@]}" --config saved
        ln -sf bad/endless-string saved
        refuses '64 MiB' "${example[@]}" --config saved
        ln -sf bad/deep saved
        refuses '64 levels' "${example[@]}" --config saved
    done
}

test_too_many_combinations_are_refused_before_any_runs() {
    local tool
    for tool in $(tools); do
        example_of "$tool" "$(commands_of "$tool" | sed -n 1p)"
        refuses combinations capped 100 60 "${example[@]}" --vary seed=1:1e9:100000001
    done
}
