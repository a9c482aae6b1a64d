# shellcheck shell=bash
# Completions and man pages, in the programs that read them.

# What bash offers for the last of these words.
bash_offers() {
    # shellcheck disable=SC2016 # for the inner shell
    bash -c 'source <(toy --completion bash)
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _toy
        printf "%s\n" "${COMPREPLY[@]}"' bash toy "$@" | sort | xargs
}

test_bash_completes_commands_flags_and_words() {
    [[ $(bash_offers ver) == verify ]]
    [[ $(bash_offers curve --f) == '--flip --format --fps' ]]
    [[ $(bash_offers curve --json --no) == --no-flip ]]
    [[ $(bash_offers verify --ga) == '' ]]
    [[ $(bash_offers curve --shape '') == 'line square' ]]
    [[ $(bash_offers curve --shape = s) == square ]]
    [[ $(bash_offers curve --vary g) == gain= ]]
    [[ $(bash_offers curve --sort to) == total ]]
    [[ $(bash_offers curve -c '') == '' ]]
}

test_fish_completes_commands_flags_and_words() {
    needs fish
    toy --completion fish >toy.fish
    fish_offers() {
        HOME=$PWD fish --no-config -c "source toy.fish; complete -C 'toy $1'" | cut -f 1 | xargs
    }
    [[ $(fish_offers ver) == verify ]]
    [[ $(fish_offers 'curve --shape ') == 'line square' ]]
    [[ $(fish_offers 'verify --wi') == --width ]]
}

test_zsh_completes_commands_flags_and_words() {
    needs zsh
    toy --completion zsh >_toy
    # zsh completes only at a terminal. Each line is completed, and then run by a toy that records it.
    cat >session.zsh <<'ZSH'
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; toy() { echo $* >>typed }'
zpty -w shell $'toy cur\t--shap\tsq\t--lim\t1 --vary ga\t1'
zpty -w shell 'exit'
while zpty -r shell >/dev/null; do :; done
ZSH
    timeout 60 zsh session.zsh
    [[ $(<typed) == 'curve --shape square --limit 1 --vary gain=1' ]] || fail "$(<typed)"
}

test_an_unknown_shell_is_refused() {
    refuses 'bash, zsh or fish' toy --completion csh
}

test_every_tool_has_completions_that_parse() {
    for tool in toy $(tool_names); do
        for shell in bash zsh fish; do
            "$tool" --completion "$shell" >script
            if command -v "$shell"; then HOME=$PWD "$shell" -n script; fi
        done
    done
}

test_every_man_page_sets_cleanly_and_has_every_flag() {
    for tool in toy $(tool_names); do
        "$tool" --man | run groff -k -man -ww -Tutf8 -P-cbou
        [[ ! -s err ]] || fail "groff warns about the page of $tool"
        for command in $(commands_of "$tool"); do
            "$tool" "$command" --help | grep -oE -- '^  --[^ ]+'
        done | sort -u >flags
        while read -r flag; do says "$flag"; done <flags
    done
}
