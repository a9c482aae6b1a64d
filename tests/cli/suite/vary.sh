# shellcheck shell=bash
# --vary and --shard.

test_ranges_include_their_ends() {
    run toy curve --vary gain=0.1:0.5:5 --json
    holds '.results.rows | map(.gain) == [0.1, 0.2, 0.3, 0.4, 0.5]'
    run toy curve --vary gain=1:100:3:log --json
    holds '.results.rows | map(.total) == [10, 100, 1000]'
    run toy curve --vary dt=100ms:1/2:2 --json
    holds '.results.rows | map(.dt) == [0.1, 0.5]'
}

# Each row is what that preset gives alone, with the flags over it, and the report repeats the run.
test_presets_can_be_varied() {
    local presets preset speed
    presets=$(bouncecalc presets --json | jq -r '.results.rows | map(.name) | join(",")')
    run bouncecalc bounce --offset 0.3 --vary speed=2,3 --vary "preset=$presets" --json
    mv out varied.json
    for speed in 2 3; do
        for preset in ${presets//,/ }; do
            bouncecalc bounce --offset 0.3 --speed "$speed" --preset "$preset" --json | jq .results.vx
        done
    done | cmp - <(jq '.results.rows[].vx' varied.json)
    (($(jq '.results.rows | map(.vx) | unique | length' varied.json) > 2))
    bouncecalc bounce -c varied.json --json | cmp - varied.json
    refuses 'unknown preset' bouncecalc bounce --vary preset=classic,nothing
}

test_runs_in_different_units_have_no_unit_in_common() {
    run toy curve --vary unit=cm,cm --format markdown
    says 'total (cm)'
    run toy curve --vary unit=cm,m,ft --format markdown
    says 'total (length)'
    says 'Some runs give length in cm, and others in m.'
}

test_the_last_flag_runs_fastest() {
    run toy curve --vary shape=line,square --vary 'at.z=[0, 1]' --format csv
    cut -d, -f1-3 out | cmp - <(printf '%s\n' shape,at.z,total line,0,20 line,1,25 square,0,60 square,1,65)
}

test_an_invalid_combination_is_a_null_row_and_a_finding() {
    run toy box --vary height=-1,2,4 --json
    holds '.results.rows | map(.area) == [null, 6, null]'
    holds '.findings | map(.code) == ["invalid-combination", "invalid-combination"]'
    holds '.findings[1].message | contains("height=4: height must not exceed width")'
    exits 1 toy box --vary height=2,4 --check 'area>0'
    refuses 'height must not exceed width' toy box --vary height=4,5
}

test_a_bad_grid_is_refused() {
    refuses 'first:last:count' toy curve --vary gain=1:2
    refuses 'above 0' toy curve --vary gain=0:2:3:log
    refuses 'varied twice' toy curve --vary gain=1,2 --vary gain=3
    refuses 'vary one component' toy curve --vary at=1,2
    refuses '10^8' toy curve --vary gain=1:2:20000 --vary limit=1:2:20000
    refuses 'needs a single run' toy curve --vary gain=1,2 --save x.json
}

test_nulls_sort_last_and_ties_keep_their_order() {
    run toy box --vary height=4,1,2 --vary seed=2,1 --sort -area --json
    holds '.results.rows | map([.height, .seed]) == [[2, 2], [2, 1], [1, 2], [1, 1], [4, 2], [4, 1]]'
    run toy box --vary height=4,1,2 --sort area --json
    holds '.results.rows | map(.area) == [3, 6, null]'
}

test_findings_keep_twenty_examples_and_a_count() {
    run toy curve --vary gain=11:60:50 --json
    holds '(.findings | length) == 20 and .findings[0].count == 50'
    run toy curve --vary gain=11:60:50
    says '50 of this kind in all'
}

test_the_batch_function_gives_the_same_rows() {
    run toy box --vary width=1:40:40 --vary height=1:40:40 --json
    holds '.summary | startswith("The batch")'
    holds '.results.rows[] | .area == if .height > .width then null else .width * .height end'
    holds '.findings[0] | .count == 780 and (.message | contains("must not exceed"))'
}

test_threads_change_nothing() {
    for grid in 'curve --vary gain=1:99:300' 'box --vary width=1:9:90 --vary height=1:9:90'; do
        # shellcheck disable=SC2086 # several words
        cmp <(toy $grid --json --threads 1) <(toy $grid --json --threads 7)
    done
}

test_standard_input_serves_every_combination() {
    printf 't,x\n0,1\n' | run toy events - --vary gain=1,2,3 --json
    holds '.results.rows | map(.largest) == [1, 2, 3]'
}

test_the_plot_becomes_curves_or_a_heat_map() {
    run toy curve --vary gain=1,2 --plot out.svg
    grep -q 'gain=2' out.svg
    run toy curve --vary gain=1:9:20 --plot-result last --plot out.svg
    grep -q 'gain (cm)' out.svg
    run toy box --vary width=1:9:9 --vary height=1:9:9 --plot out.svg
    grep -q '>height<' out.svg
    grep -q '>area<' out.svg
}

# shards_make_the_whole N ARGUMENTS...
shards_make_the_whole() {
    toy "${@:2}" --format jsonl >whole 2>/dev/null
    [[ -s whole ]] || fail 'there are no rows'
    parallel --will-cite --keep-order --quote toy "${@:2}" --format jsonl --shard "{}/$1" \
        ::: $(seq "$1") 2>/dev/null >joined
    cmp whole joined
}

test_shards_of_a_grid_make_the_whole() {
    shards_make_the_whole 4 curve --vary gain=1:7:7 --vary shape=line,square --where 'total>20'
    shards_make_the_whole 3 box --vary width=1:40:40 --vary height=1:41:41
    shards_make_the_whole 5 box --vary height=1,4,5
}

test_shards_of_files_make_the_whole() {
    for i in 1 2 3 4 5; do printf 't,x\n0,%d\n1,2\n' "$i" >"$i.csv"; done
    shards_make_the_whole 2 events ./?.csv
    shards_make_the_whole 7 events ./?.csv
    shards_make_the_whole 4 events ./?.csv --vary gain=1,2,3
    shards_make_the_whole 2 events 1.csv
}

test_a_command_may_split_its_own_items() {
    shards_make_the_whole 3 curve --count 10
    shards_make_the_whole 4 curve --count 2
    run toy curve --count 2 --shard 4/4 --plot empty.svg
    says 'nothing to run'
}

test_shards_are_even_and_come_before_the_query() {
    run toy curve --vary gain=1:10:10 --shard 2/4 --sort -gain --top 2 --check 'gain<7' --json \
        --plot out.svg
    holds '(.results.rows | map(.gain)) == [6, 5] and .checks[0].tested == 3'
    run toy curve --vary gain=1,2 --shard 3/3 --plot empty.svg
    says 'nothing to run'
}

test_a_bad_shard_is_refused() {
    for shard in 0/2 3/2 1 1/0 a/b 1/2/3; do
        refuses 'I from 1 to N' toy curve --vary gain=1,2 --shard "$shard"
    done
    refuses 'single run' toy verify --shard 1/2
}
