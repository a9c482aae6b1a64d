# shellcheck shell=bash

# Saves the level as rectangles, in the file out.
convert() {
    run bouncecalc levels "$@" --save saved.json
    mv saved.json out
}

test_lbreakout_sets() {
    run bouncecalc levels "$DATA/bouncecalc/set.lbreakout" --json
    holds '[.results.rows[] | [.name, .destructible, .solid, .hits]] == [["Every kind", 12, 3, 21], ["Shut in", 3, 8, 3]]'
    holds '.findings[0] | .code == "not-simulated" and (.message | test("bonuses \\(2\\)") and test("healing"))'
    convert "$DATA/bouncecalc/set.lbreakout" --level 1
    holds '.field == [560, 460] and .bricks[1] == {rect: [40, 440, 80, 460], hits: 2}'
    head -30 "$DATA/bouncecalc/set.lbreakout" >cut.txt
    refuses 'ends after 6 rows of bonuses' bouncecalc levels cut.txt
}

test_grids_of_integers() {
    convert "$DATA/bouncecalc/grid.lvl"
    holds '[.bricks[].hits] == [0, 0, 0, 0, 1, 1, 1, 1, 1, 1] and .bricks[5].rect == [600, 400, 800, 500]'
    mv out plain.json
    { echo 'My level' && tr ' ' , <"$DATA/bouncecalc/grid.lvl"; } | sed 's/$/\r/' | iconv -t utf-16 >saved.csv
    convert saved.csv
    cmp out plain.json
    echo '[[1, 1, 1, 1], [2, 0, 0, 5], [3, 4, 4, 3]]' >array.json
    convert array.json
    cmp out plain.json
    printf '2 2 2\n2 2\n2 x 2\n2 2 2\n' >bad.lvl
    refuses 'bad.lvl:3:3' bouncecalc levels bad.lvl
    printf 'x 2 2\n2 2 2\n' >bad.lvl
    refuses 'bad.lvl:1:1' bouncecalc levels bad.lvl
}

test_blank_cells_of_a_spreadsheet_keep_their_places() {
    printf '0 2 2 0\n0 0 0 0\n0 0 1 0\n' >plain.lvl
    convert plain.lvl
    mv out plain.json
    for sheet in ',2,2,\n,,,\n,,1,' 'Wall;;;\n"";"2";"2";""\n;;;\n;;1;' '0,2,2,0,\n0,0,0,0,\n0,0,1,0\n,,,'; do
        printf '%b' "$sheet" >sheet.csv
        convert sheet.csv
        cmp out plain.json
    done
}

test_rows_of_characters() {
    printf '#.3@\n ##\n' >level.txt
    convert level.txt --field 8,30
    holds '[.bricks[].hits] == [1, 3, 0, 1, 1] and .bricks[1].rect == [4, 25, 6, 26]'
    mv out plain.json
    echo '{"field": [8, 30], "rows": ["#.3@", " ##"]}' >level.json
    convert level.json
    cmp out plain.json
    run bouncecalc levels level.txt --solid-characters '#' --json
    holds '.results.solid == 3'
}

test_tiled_maps() {
    run bouncecalc levels "$DATA/bouncecalc/tiled.json" --json
    holds '.findings[0].message | test("drop") and test("paddle") and test("Sky")'
    convert "$DATA/bouncecalc/tiled.json"
    holds '.field == [128, 160] and [.bricks[].hits] == [2, 1, 3, 0]'
    holds '.bricks[0].rect == [0, 104, 64, 112] and .bricks[2].rect == [32, 128, 64, 144]'
    convert "$DATA/bouncecalc/tiled.json" --brick-layers sky
    holds '.bricks | length == 2'
    refuses "'Things', 'Sky', 'Bricks'" bouncecalc levels "$DATA/bouncecalc/tiled.json" --brick-layers none
}

test_a_saved_set_reads_back_the_same() {
    convert "$ROOT/data/bouncecalc/examples/campaign.json"
    mv out first.json
    convert first.json
    cmp out first.json
}

test_bad_levels_are_refused_with_their_place() {
    echo '{"field": [10, 12], "bricks": [{"rect": [3, 6, 2, 7]}]}' >level.json
    refuses 'level.json:1:41: a brick runs from' bouncecalc levels level.json
    echo '{"field": [10, 12], "bricks": [{"rect": [1, 6, 2, 7], "hit": 2}]}' >level.json
    refuses 'did you mean hits' bouncecalc levels level.json
    echo '{"bricks": []}' >level.json
    refuses "'field' is missing" bouncecalc levels level.json
    printf 'Dear diary,\nno bricks today.\n' >prose.txt
    refuses 'is not a level' bouncecalc levels prose.txt
    echo '<?xml version="1.0"?>' >map.tmx
    refuses 'XML is damaged' bouncecalc levels map.tmx
    refuses 'the last is 1' bouncecalc levels --level 2
}

test_a_grid_may_hold_hits() {
    printf '1 0 3\n-1 2 0\n' >level.lvl
    convert level.lvl --grid-numbers hits
    holds '[.bricks[].hits] == [1, 3, 0, 2]'
}

test_rows_of_letters_need_not_be_a_block() {
    printf '  RRRR\nGGG  GGG\n' >level.txt
    run bouncecalc levels level.txt --json
    holds '.results.destructible == 10'
}

test_of_several_files_a_level_without_a_name_takes_that_of_its_file() {
    echo '####' | tee one.txt >two.txt
    run bouncecalc levels one.txt two.txt --json
    holds '[.results.rows[] | [.level, .name]] == [[1, "one.txt"], [2, "two.txt"]]'
}
