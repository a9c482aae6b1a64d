# shellcheck shell=bash
# How often fit is right, on the seeded logs of corpus.awk.

# shellcheck source=tests/cli/pdtune/corpus.bash
source "$ROOT/tests/cli/pdtune/corpus.bash"

# Each of these once gave wrong gains without a warning, or none.
test_hard_logs_of_other_seeds_are_right() {
    fit_corpus . 1141 3060 4123 | corpus_figures >out
    holds '.accepted_percent == 100, .wrong_unwarned == []'
}

test_the_corpus_is_fitted_or_refused() {
    local count=300
    [[ -z ${GAMEFEEL_SANITIZED:-} ]] || count=30
    # shellcheck disable=SC2046 # the seeds are separate words
    fit_corpus . $(seq "$count") | corpus_figures >out
    holds ".logs == $count"
    holds '.accepted_percent >= 90, .held_percent >= 90, .wrong_unwarned == []'
}
