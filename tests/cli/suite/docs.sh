# shellcheck shell=bash
# Every command that README.md and docs/ show.

run_page() {
    cp -r "$ROOT/data" .
    mkdir -p build docs/images
    ln -s "$BUILT/bin" build/bin
    run env -u GITHUB_STEP_SUMMARY "$ROOT/tests/docs.sh" "$1"
}

for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do
    if grep -qs '^ *```sh' "$page"; then
        eval "test_$(basename "$page" .md)() { run_page ${page@Q}; }"
    fi
done

test_a_page_fails_when_a_command_does_not_do_as_it_says() {
    page_with() { printf '%s\n' '```sh' "$@" 'true' '```' >page.md; }
    page_with 'false # exits 1' 'sudo make install PREFIX=/opt' 'scripts/test.sh'
    run "$ROOT/tests/docs.sh" page.md
    for command in false 'true # exits 1' 'false | cat' 'make instal' scripts/absent.sh; do
        page_with "$command"
        exits 1 "$ROOT/tests/docs.sh" page.md
    done
}

test_a_page_fails_when_it_shows_other_output() {
    page_showing() { printf '%s\n' '```sh' 'seq 5' '```' '' '```text' "$@" '```' >page.md; }
    page_showing 1 2 ... 5
    run "$ROOT/tests/docs.sh" page.md
    for shown in '1 3' '5 ... 1' 6; do
        page_showing "$shown"
        exits 1 "$ROOT/tests/docs.sh" page.md
    done
}

test_every_correction_is_an_upgrade_note() {
    local reason
    tr -s ' \n' ' ' <"$ROOT/docs/upgrading.md" >out
    awk -F ' :: ' '!/^#/ && NF == 3 { print $3 }' "$ROOT/tests/release/corrections.txt" >reasons
    [[ -s reasons ]]
    while read -r reason; do says "$reason"; done <reasons
}

test_links_between_pages_lead_somewhere() { links_work "$ROOT"; }
