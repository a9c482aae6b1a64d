# shellcheck shell=bash
# Every fuzz target on its seeds, which include every input that fuzzing has found a fault with.

test_every_target_passes_its_seeds() {
    local source target
    for source in "$ROOT"/tests/fuzz/fuzz_*.c; do
        target=$(basename "$source" .c)
        target=${target#fuzz_}
        run "$(cd "$ROOT" && realpath "${BUILD:-build}")/replay/$target" \
            "$ROOT/tests/fuzz/seeds/$target"/*
    done
}
