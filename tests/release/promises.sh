# shellcheck shell=bash
# What a program or a user could rely on in the release that is built in $RELEASE.

released() { "$RELEASE/build/bin/$1" "${@:2}"; }

# unexplained FILE: its lines "COMMAND :: DIFFERENCE" that no correction explains.
unexplained() {
    awk -F ' :: ' 'FILENAME ~ /corrections/ { if (!/^#/ && NF == 3) { command[++n] = $1; what[n] = $2 }; next }
        { split($2, words, /:? /)
          for (i = 1; i <= n; i++) if ($1 ~ command[i] && words[1] ~ "^(" what[i] ")$") next
          print }' "$ROOT/tests/release/corrections.txt" "$1"
}

# agrees_on PAGE: every command on it, by way of both.sh.
agrees_on() {
    local tool shims
    cp -r "$RELEASE/data" .
    mkdir -p build docs/images
    shims=$(mktemp -d)
    for tool in "$RELEASE"/build/bin/*; do ln -s "$ROOT/tests/release/both.sh" "$shims/${tool##*/}"; done
    export DIFFERENCES=$shims/differences
    : >"$DIFFERENCES"
    env -u GITHUB_STEP_SUMMARY PATH="$shims:$PATH" "$RELEASE/tests/docs.sh" "$1" >/dev/null
    [[ -s $DIFFERENCES.compared ]] || fail 'no report was compared'
    unexplained "$DIFFERENCES" >left
    rm -rf "$shims"
    [[ ! -s left ]] || fail "$(cat left)"
}

for page in "$RELEASE"/README.md "$RELEASE"/docs/*.md; do
    if grep -qE '^ *(pdtune|gesturereplay|corridorgen|bouncecalc|fallsim) [a-z]' "$page"; then
        eval "test_the_commands_in_$(basename "$page" .md)() { agrees_on ${page@Q}; }"
    fi
done

test_what_the_release_saved_opens() {
    cat >page.md <<'PAGE'
```sh
pdtune tune --preset hover-robot --save tuned.json
pdtune convert -c tuned.json --to-fps 30 --save converted.json
pdtune step -c converted.json --json -o step.json
pdtune step -c step.json --baseline step.json
gesturereplay generate --save log.jsonl
gesturereplay convert log.jsonl --save log.csv
gesturereplay run log.csv --save labels.csv
gesturereplay score log.csv --labels labels.csv
corridorgen generate --save layout.json
corridorgen verify layout.json
bouncecalc levels data/bouncecalc/examples/campaign.json --save levels.json
bouncecalc levels levels.json
fallsim play --rules nes --games 1 --max-lines 5 --save presses.csv
fallsim play --rules nes --inputs presses.csv
```
PAGE
    agrees_on "$PWD/page.md"
}

keeps_its_commands_flags_and_presets() {
    local command flag preset
    [[ -x $RELEASE/build/bin/$1 ]] || skip "$1 is newer"
    for command in $(PATH=$RELEASE/build/bin:$PATH commands_of "$1"); do
        run "$1" "$command" --help
        released "$1" "$command" --help | sed -nE 's/^  (-., )?--(\[no-\])?([a-z0-9-]+).*/\3/p' >>flags
    done
    (($(wc -l <flags) > 50))
    while read -r flag; do
        "$1" presets "--$flag" >out 2>err </dev/null || true
        ! grep -F 'unknown flag' err || fail "--$flag is gone"
    done < <(sort -u flags)
    for preset in $(released "$1" presets --json | jq -r '.results.rows[].name'); do
        run "$1" presets --preset "$preset"
    done
}
for_each_tool keeps_its_commands_flags_and_presets

test_finding_codes_stay() {
    for tool in $(tool_names); do "$tool" findings --format jsonl; done | jq -r .code | sort -u >present
    grep -rhzoP 'GF_(NOTE|WARNING|ERROR)\)?,\s*"\K[a-z0-9-]+(?=")' "$RELEASE"/{lib,cmd} | tr '\0' '\n' | sort -u >codes
    (($(wc -l <codes) > 100))
    [[ ! $(comm -23 codes present) ]] || fail "gone: $(comm -23 codes present)"
}

names_in() {
    find "$1/lib/include" -name '*.h' -exec cat {} + | cc -fpreprocessed -dD -E -P -w - | grep -oE '\w{2,}' | sort -u
}

# The released prototypes are declared again beside the present ones, where any change is an error.
test_a_c_program_builds_and_runs() {
    local libraries
    read -ra libraries < <(env -u MAKEFLAGS make -s -C "$ROOT" print-libraries)
    (cd "$RELEASE/lib/include" && printf '#include <%s>\n' gamefeel/*.h) >all.c
    cc -I"$RELEASE/lib/include" -aux-info prototypes -fsyntax-only all.c
    sed -nE 's#^/\* [^ ]*gamefeel/[a-z/]+\.h[^ ]* \*/ ##p' prototypes |
        grep -vE "\<($(grep -rhoP 'typedef \w+ \K\w+(?=\()' "$RELEASE/lib/include" | paste -sd '|'))\> \(" >declared
    (($(wc -l <declared) > 50))
    sed -E 's/.*[ *](gf_\w+) \(.*/void *use_\1 = (void *)\1;/' declared | cat declared - >>all.c
    local program=$ROOT/tests/release/${RELEASE##*/}.c
    cc -Wall -Werror -I"$RELEASE/lib/include" "$program" "$RELEASE/build/libgamefeel.a" "${libraries[@]}" -o old
    cc -Wall -Werror -I"$ROOT/lib/include" "$program" all.c "$BUILT/libgamefeel.a" "${libraries[@]}" -o new
    ./old >expected
    run ./new
    diff expected out
    [[ ! $(comm -23 <(names_in "$RELEASE") <(names_in "$ROOT")) ]] || fail 'a name has left the headers'
}

test_a_changed_result_is_noticed() {
    echo '{"results": {"a": 1, "b": 2, "rows": [{"c": 3}]}, "findings": []}' >old.json
    echo '{"results": {"a": 1.001, "d": 4, "rows": [{"c": null}]},
        "findings": [{"code": "e", "severity": "warning"}, {"code": "f", "severity": "note"}]}' >new.json
    jq -rn --slurpfile old old.json --slurpfile new new.json -f "$ROOT/tests/release/differences.jq" |
        sed 's/^/tool run :: /' >differences
    [[ $(unexplained differences | cut -d ' ' -f 4 | xargs) == 'results.a results.b results.rows.c findings.e' ]]
}
