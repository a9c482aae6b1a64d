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
    for sheet in '\t2\t2\t\n\t\t\t\n\t\t1\t' ',2,2,\n,,,\n,,1,' 'Wall;;;\n"";"2";"2";""\n;;;\n;;1;' '0,2,2,0,\n0,0,0,0,\n0,0,1,0\n,,,'; do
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

# counts DESTRUCTIBLE SOLID HITS TEXT [OPTIONS]: what a level with that text holds.
counts() {
    printf '%b' "$4" >level
    run bouncecalc levels level --json "${@:5}"
    holds ".results | [.destructible, .solid, .hits] == [$1, $2, $3]"
}

test_one_level_reads_the_same_however_it_is_written() {
    local text legend=-1=empty,9=solid,12=2
    printf -- '-1 12 12 -1\n3 9 9 3\n' >plain.txt
    convert plain.txt --legend=$legend
    holds '[.bricks[].hits] == [2, 2, 1, 0, 0, 1] and .bricks[0].rect == [200, 450, 400, 600]'
    mv out plain.json
    for text in '2 4\n-1 12 12 -1\n3 9 9 3' '4\n2\n-1\t12\t12\t-1\n3\t9\t9\t3' \
        '[-1,12,12,-1],\n[3,9,9,3],' '{-1,12,12,-1}, // top\n{3,9,9,3}' \
        'return {\n {-1,12,12,-1}, -- top\n {3,9,9,3}\n}' '(\n(-1,12,12,-1), # it'"'"'s the top\n(3,9,9,3))' \
        '{\n-1,12,12,-1,\n3,9,9,3\n};' 'f([[,12,12,,], /* [1,2] */ [3,9,9,3]]);' \
        'new int[][] { new int[] {-1,12,12,-1}, new[] {3,9,9,3} };' \
        '{"layout": [[null,12,12,-1],[3,"9",9,3]], "rows": 2}' '－１　１２　１２　－１\n３　９　９　３'; do
        printf '%b' "$text" >level
        convert level --legend=$legend
        cmp out plain.json || fail "$text"
    done
}

test_cells_are_characters_or_tokens() {
    counts 2 0 2 '-1 -1 -1 -1\n-1 12 12 -1'
    counts 10 2 10 '2 2 9 9 2 2\n3 3 3 3 3 3' --solid-characters 9
    counts 18 0 18 '4 6\n2 2 2 2 2 2\n3 3 3 3 3 3\n0 4 4 4 4 0\n0 0 5 5 0 0'
    counts 5 0 5 '3 2\n###\n#.#'
    counts 13 4 18 '■■■■■\n■　■　■\n２２２２２\n＠＠．＠＠'
    counts 3 0 3 'R,,G\n,B,'
    counts 4 2 4 'gap gold\ngap\ngap gold red red\nred red' --legend gold=solid
    holds 'has_finding("legend-assumed") and has_finding("ragged-row")'
    counts 6 0 9 'H H H\n2 2 2' --legend H=2
    counts 8 0 8 '11 11\n11 11'
    counts 3 0 3 '10 20\n00 12'
    holds '.findings[0] | .code == "cells-assumed" and .severity == "warning"'
    counts 4 0 6 '10 20\n00 12' --input-format rows
    holds '.findings == []'
    printf '7\n2 2 2\n2 2 2\n' >level
    refuses 'if it is a header' bouncecalc levels level
}

test_spaces_part_the_cells_where_gaps_have_a_mark() {
    printf '_ _ A A _ _\n_ B B B B _\nC C C C C C\n' >level
    for format in auto rows; do
        convert level --input-format $format
        holds '.bricks | length == 12 and .[0].rect[2] == .[1].rect[0] and (.[6].rect[2] | near(10 / 6; 1e-9))'
    done
    convert level --legend space=empty
    holds '.bricks[6].rect[2] | near(10 / 11; 1e-9)'
}

test_each_array_in_source_code_is_a_level() {
    counts 9 1 9 'import {a, b} from "c";\nconst one = [\n [0,2,2,0],\n [3,3,3,3],\n];\nconst two = [\n "#.@",\n " ##"\n];'
    holds '[.results.rows[].name] == ["one", "two"] and has_finding("arrays-as-levels")'
    printf 'a = [[2,2],\n[2,2],\nArray(2).fill(3)]' >level
    refuses 'level:3:1: the row here is not a plain list' bouncecalc levels level
    printf '[[2,2],\n[2,2],\n' >level
    refuses 'cut short' bouncecalc levels level
    echo '{"name": "a", "wall": 3}' >level
    refuses 'no bricks, rows or grid key' bouncecalc levels level
}

test_every_report_says_what_the_symbols_were_taken_for() {
    printf '0,1,1,1,1,0\n1,1,2,2,1,1\n' >level.csv
    run bouncecalc verify level.csv --games 2 --json
    holds '.inputs[0].format == "grid" and any(.findings[]; .message | test("8 of 10 bricks are 1s"))'
    run bouncecalc play level.csv --games 2 --legend=1=1 --json
    holds '[.results.symbols[] | [.symbol, .count, .meaning, .how]] ==
        [["0", 2, "empty", "default"], ["1", 8, "1 hit", "given"], ["2", 2, "1 hit", "default"]]'
    holds 'has_finding("legend-assumed") | not'
    refuses 'each entry is SYMBOL=' bouncecalc levels level.csv --legend 1=hard
}

test_a_level_in_another_encoding_is_not_misread() {
    printf '■■■■■\n■　■　■\n' | iconv -f utf-8 -t cp932 >level.txt
    refuses --encoding bouncecalc levels level.txt
    run bouncecalc levels level.txt --encoding cp932 --json
    holds '.results.destructible == 8'
    echo '{"name":"表示ソフト","rows":["####"]}' | iconv -f utf-8 -t cp932 >level.json
    refuses --encoding bouncecalc levels level.json
}

test_a_tmx_map_takes_its_hits_from_its_tileset_file() {
    mkdir maps
    echo '<map width="4" height="8" tilewidth="32" tileheight="16"><tileset firstgid="1" source="../b.tsx"/>
        <layer name="bricks" width="4" height="1"><data encoding="csv">1,2,2,0</data></layer></map>' >maps/a.tmx
    run bouncecalc levels maps/a.tmx --json
    holds '.results.hits == 3 and has_finding("tileset-missing")'
    echo '<tileset><tile id="1"><properties><property name="hp" type="int" value="3"/></properties></tile></tileset>' >b.tsx
    run bouncecalc levels maps/a.tmx --legend 1=solid --json
    holds '[.results.hits, .results.solid] == [6, 1] and .findings == [] and (.inputs | length) == 2'
    refuses b.tsx bouncecalc levels maps/a.tmx --save b.tsx
}

# tiled_map TILESET LAYERS: writes map.tmx, with cells of 16 by 16
tiled_map() {
    echo "<map width='4' height='8' tilewidth='16' tileheight='16'><tileset firstgid='1' $1</tileset>$2</map>" >map.tmx
}

# tile_layer ATTRIBUTES CELLS
tile_layer() { echo "<layer $1 width='4' height='2'><data encoding='csv'>$2</data></layer>"; }

test_maps_saved_by_tiled_agree() {
    local map
    for map in "$DATA"/bouncecalc/tiled/*.tm[xj]; do
        convert "$map"
        holds '.field == [320, 480], [.bricks[].hits] == [1,1,1,1,1,1,1,1, 2,2,2,2,2,2,2,2, 0],
            .bricks[0].rect == [32, 432, 64, 448], .bricks[16].rect == [128, 384, 160, 400]'
    done
}

test_a_tile_is_as_large_as_tiled_draws_it() {
    local bricks
    bricks=$(tile_layer "name='bricks'" 0,0,0,0,1,0,2,0)
    tiled_map "tilewidth='32' tileheight='8'><tileoffset x='0' y='-2'/>" "$bricks"
    convert map.tmx
    holds '[.bricks[].rect] == [[0, 98, 32, 106], [32, 98, 64, 106]]'
    tiled_map "tilewidth='32' tileheight='24'><tile id='1'><image width='20' height='10'/></tile>" "$bricks"
    convert map.tmx
    holds '[.bricks[].rect] == [[0, 96, 32, 120], [32, 96, 52, 106]]'
    tiled_map "tilewidth='64' tileheight='64' tilerendersize='grid'>" "$bricks"
    convert map.tmx
    holds '[.bricks[].rect] == [[0, 96, 16, 112], [32, 96, 48, 112]]'
}

test_a_doubtful_layer_is_a_warning_that_can_be_settled() {
    tiled_map '>' "$(tile_layer "name='bricks'" 1,1,1,0,0,0,0,0)$(tile_layer "name='old bricks' visible='0'" 0,0,0,0,1,1,0,0)"
    exits 1 bouncecalc levels map.tmx --strict
    run bouncecalc levels map.tmx --strict --brick-layers bricks --check destructible==3
    tiled_map "><tile id='1'><properties><property name='hits' value='2'/></properties></tile>" \
        "$(tile_layer "name='Layer 1'" 1,1,1,0,2,2,0,0)"
    exits 1 bouncecalc levels map.tmx --strict
    run bouncecalc levels map.tmx --strict --brick-layers 'Layer 1' --check hits==7
    run bouncecalc levels map.tmx --strict --legend 1=empty --check hits==4
}

# shellcheck disable=SC2016 # the backquotes are JavaScript's
test_every_level_in_source_code_is_found_and_nothing_else() {
    counts 9 0 9 'a = [{b: [\n"", "",\n"yyY",\n"ppP"]}, {b: [\n"", "",\n" y ",\n"p p"]}]'
    counts 7 0 7 'WALL = """\\\n    ####\n    ##.#\n    """'
    holds '.results.rows[0].name == "WALL"'
    counts 11 0 11 'listOf("""RRR\n   R.R\n """, `\nGGG\nGGG`)'
    counts 3 0 3 'def f():\n """Makes the\n first wall."""\nCOLORS = [(255,0,0), (0,9,0)]\nW = [[2,2],[0,2]]\nnames = [\n"One",\n"Two"]'
    counts 2 1 2 'B w[2][2] = {{B::None, B::Red}, {B::Steel, B::Red}};' --legend B::Steel=solid
    counts 3 0 3 '[[true, false], [true, true]]' --strict
    counts 3 0 3 '{0x00, 0x02,\n0x02, 0x03}'
    counts 5 0 5 '{"one": [["b", ""], ["b", "b"]], "two": [["", "b"], ["b", ""]]}'
    holds '[.results.rows[].name] == ["one", "two"], (.findings | length) == 1'
}

test_headings_part_levels_and_comments_are_no_bricks() {
    counts 14 0 14 '# Level 1\n# the first wall\n####\n#..#\n\n[Stage 2]\n####\n####'
    holds '[.results.rows[] | [.name, .hits]] == [["Level 1", 6], ["Stage 2", 8]]'
    counts 14 0 14 '# rgb #\n#########'
    echo 'Level 1' >heading.txt
    refuses 'no row of cells' bouncecalc levels heading.txt
}

test_coordinates_are_not_quietly_taken_for_a_grid() {
    echo '[[10, 20, 2], [50, 20, 2], [90, 20, 3]]' >bricks.json
    exits 1 bouncecalc levels bricks.json --strict
    says coordinates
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
