# shellcheck shell=bash
# Every numeric parameter, as the help lists it, with values that are no numbers, far too large, and
# at the edges of its range. Each parameter is tried with one command that reads it. THOROUGH=1 tries
# it with all of them, draws the plots, and allows more time.

# shellcheck source=tests/cli/hardening/caps.bash
source "$ROOT/tests/cli/hardening/caps.bash"

readonly OUT_OF_TIME=152 # SIGXCPU

# A line for each numeric parameter of TOOL COMMAND: its flag, how many numbers it takes, and the
# least and the greatest that it allows.
parameters_of() {
    "$1" "$2" --help | awk '
        function flush(    words, n, count) {
            if (match(text, /(numbers?) (from [^ ]+|above [^ ]+ up) to [^ ,;]+/)) {
                n = split(substr(text, RSTART, RLENGTH), words, /,? /)
                count = substr(text, RSTART - 3, 3) ~ /[[ ][2-4] / ? substr(text, RSTART - 2, 1) : 1
                if (words[2] == "above")
                    words[3] = words[3] == 0 ? "1e-300" : sprintf("%.17g", words[3] + 1e-9)
                print flag, count, words[3], words[n]
            }
            text = ""
        }
        /^Options:/ { exit }
        /^ ? ?[^ ]/ { flush(); flag = $1 }
        flag ~ /^--/ { $1 = $1; text = text " " $0 }
        END { flush() }'
}

# Lines of COMMAND and a parameter; unless THOROUGH, the parameters are dealt out among the commands.
cases_of() {
    local command
    for command in $(commands_of "$1"); do
        parameters_of "$1" "$command" | sed "s/^/$command /"
    done | awk -v all="${THOROUGH:-}" '
        !($2 in count) { flags[++total] = $2 }
        { lines[$2, count[$2]++] = $0 }
        END {
            for (i = 1; i <= total; i++)
                for (j = 0; j < count[flags[i]]; j++)
                    if (all || j == i % count[flags[i]])
                        print lines[flags[i], j]
        }'
}

the_help_yields_every_command_and_numeric_parameter() {
    diff <("$BUILT/tables/$1" --list | sort) \
        <({ commands_of "$1" && cases_of "$1" | cut -d ' ' -f 2; } | sort -u)
}
for_each_tool the_help_yields_every_command_and_numeric_parameter

repeated() {
    local all=$1 i
    for ((i = 1; i < $2; i++)); do all+=,$1; done
    echo "$all"
}

refuses_by_name_what_is_no_number_or_is_huge() {
    local command flag count value name tried=0
    while read -r command flag count _; do
        name=${flag#--}
        [[ ${example[1]:-} == "$command" ]] || load_example "$1" "$command"
        for value in nan 1e308; do
            refuses "${name//-/_} cannot be" "${example[@]}" "$flag=$(repeated "$value" "$count")"
        done
        tried=$((tried + 1))
    done < <(cases_of "$1" | sort)
    ((tried > 0))
}
for_each_tool refuses_by_name_what_is_no_number_or_is_huge

# A run may be long or large because it was asked to be, as with a billion games. It is stopped by
# its processor time, which other load does not change, and is then listed as unfinished. It may
# reach the cap on memory, as long as it says so.
survives() {
    local status=0 seconds=1 plot=()
    if [[ -n ${GAMEFEEL_SANITIZED:-} ]]; then seconds=3; fi
    if [[ -n ${THOROUGH:-} ]]; then seconds=5 plot=(--plot plot.svg); fi
    { (ulimit -c 0 && ulimit -St "$seconds" && capped 1024 120 "$@" "${plot[@]}") >out 2>err </dev/null; } 2>/dev/null ||
        status=$?
    if ((status == OUT_OF_TIME)); then
        echo "$2 ${*: -1}" >>unfinished
    elif ((status == 3)) && grep -q 'out of memory' err; then
        [[ -z ${THOROUGH:-} ]] || echo "large: $*" >&9
    elif ((status > 2)) || { ((status == 2)) && [[ ! -s err ]]; }; then
        echo "exit status $status: $*: $(head -c 400 err)"
        return 1
    elif grep -wE -m1 -e '-?(nan|inf)' out err; then
        echo "shows what is no number: $*"
        return 1
    fi
}

gives_a_result_or_a_reason_at_the_edges() {
    local command flag count least most value faults=0 tried=0
    while read -r command flag count least most; do
        [[ ${example[1]:-} == "$command" ]] || load_example "$1" "$command"
        for value in "$least" "$most"; do
            survives "${example[@]}" "$flag=$(repeated "$value" "$count")" || faults=$((faults + 1))
            tried=$((tried + 1))
        done
    done < <(cases_of "$1" | sort)
    touch unfinished
    [[ ! -s unfinished ]] || echo "Skipped: $1: $(wc -l <unfinished) of $tried runs ran out of time: $(paste -sd , unfinished)" >&9
    ((tried > 0 && faults == 0 && 10 * $(wc -l <unfinished) <= tried))
}
for_each_tool gives_a_result_or_a_reason_at_the_edges

exec 9>&2 # past the harness, which shows only what failing tests print
