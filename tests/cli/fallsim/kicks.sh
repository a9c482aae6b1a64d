# shellcheck shell=bash
# shellcheck disable=SC2016 # jq's variables stand in single quotes
# kicks, and a game's own kicks in moves and play.

SRS=$DATA/fallsim/srs.json

# spelled FILTER: prints SRS by a jq filter, for which a row's pairs can be joined with row(FORMAT)
spelled() {
    jq -r 'def row(format): map(format) | join(", ");
        def states(names): [split("")[] as $s | names["0R2L" | index($s)]];
        def numbered: states(["0", "1", "2", "3"]);
        def clockwise: [.["0R", "R2", "2L", "L0"]];
        def tuples: row("(\(.[0]), \(.[1]))");'"$1" "$SRS"
}

# reads_as_srs FILTER [OPTION...]: so spelled it is all of SRS, and with one wrong sign it is not
reads_as_srs() {
    spelled "$1" >table
    run fallsim kicks table --strict --check differences==0 --check turns_given==48 "${@:2}"
    spelled '.I["2L"][3][0] *= -1 | '"$1" >table
    run fallsim kicks table --json "${@:2}"
    holds 'any(.results.rows[]; [.pieces, .turn, .test, .kind] == ["I", "2->L", 4, "wrong-sign"]),
        all(.results.rows[]; .pieces == "I" and .test == 4)'
}

test_json_is_read_however_it_names_things() {
    reads_as_srs '.'
    reads_as_srs '{description: "I think that L is 0 to 1", hold: false, kicks: .}'
    reads_as_srs '{"*": .JLSTZ, I, O: {"0R": [[0, 0]]}} | map_values(with_entries(.key |= (numbered | join("->"))))'
    reads_as_srs '{I, J: .JLSTZ, L: .JLSTZ, S: .JLSTZ, T: .JLSTZ, Z: .JLSTZ}'
    reads_as_srs '{kicks: .JLSTZ, i_kicks: .I} | map_values(with_entries(.key |= (numbered | add) | .value |= .[1:]))'
    reads_as_srs 'map_values(with_entries(.key |= (states(["N", "E", "S", "W"]) | add) | .value |= map({y: .[1], x: .[0]})))'
    reads_as_srs 'map_values(reduce to_entries[] as $t ({}; .[$t.key[:1]][$t.key[1:]] = $t.value))'
    reads_as_srs 'map_values({cw: clockwise, counterClockwise: [.["0L", "R0", "2R", "L2"]]})'
    reads_as_srs 'map_values([to_entries[] | {from: .key[:1], to: .key[1:], tests: .value}])'
    reads_as_srs '{SRSkicktable: {d_right_I: (.I | clockwise), d_left_I: [.I["0L", "R0", "2R", "L2"]], JLSTZ}}'
    reads_as_srs '{y_down: true} + map_values(map_values(map(.[1] |= 0 - .)))'
    reads_as_srs '{y_down: true, kicks: map_values(map_values(map(.[1] |= 0 - .)))}'
}

test_source_code_is_read_as_it_stands() {
    reads_as_srs '"# It isn'\''t (1, 2)\nMINO_I = 1\nSHAPES = {\"T\": [(0, 0), (1, 0), (2, 0), (1, 1)]}", (to_entries[] |
        "\(.key)_KICKS: Table = {", (.value | to_entries[] | "  (\(.key | numbered | join(", "))): [\(.value | tuples)],  # 0->1"), "}")'
    reads_as_srs '"public static class Data {", (to_entries[] |
        "  static readonly IReadOnlyList<Vector2Int[]> WallKicks\(.key | sub("JL"; "JLO")) =\n    new Vector2Int[,] {",
        (.value[] | "    { \(row("new Vector2Int(\(.[0]),\(.[1]))")) },"), "  };"), "}"'
    reads_as_srs 'to_entries[] | "static const int \(.key | ascii_downcase)_kicks[4][5][2] = {",
        (.value | clockwise[] | "  { \(row("{\(.[0]), \(.[1])}")) }, /* a turn */"), "};"'
    reads_as_srs '"match piece {", (to_entries[] | "\(.key | split("") | map("Piece::" + .) | join(" | ")) => match (from, to) {",
        (.value | to_entries[] | "(\(.key | states(["North", "East", "South", "West"]) | row("Rot::" + .))) => &[\(.value | tuples)],"), "},"), "}"'
    reads_as_srs 'to_entries[] | "const \(if .key == "I" then "iKicks" else "wallKicks" end) := {",
        (.value | to_entries[] | "\t'\''\(.key | numbered | join("_"))'\'': [\(.value | row("Vector2(\(.[0]).0, \(0 - .[1]))"))],"), "}"' --y-down
    reads_as_srs 'to_entries[] | "\(.key | split("") | join(", ")) Tetromino Wall Kick Data\nTest 1\tTest 2\tTest 3",
        (.value | to_entries[] | "\(.key | split("") | join("→"))\t\(.value | tuples | gsub("-"; "−"))")'
}

test_named_vectors_and_floats_are_pairs() {
    reads_as_srs 'to_entries[] | "Vector2[,] \(.key)Kicks = {", (.value[] | "{ \(row("new Vector2(\(.[0])f, \(.[1]).0f)")) },"), "};" |
        gsub("new Vector2.0f, 0.0f."; "Vector2.zero") | gsub("new Vector2.-1f, 0.0f."; "Vector2.left")'
    echo 'const KICKS = {"0R": [Vector2i.ZERO, Vector2i.UP, Vector2i(1, 0), Vector2i.DOWN]}' >table
    run fallsim kicks table --y-down --json
    holds '[.results.rows[].given] == ["(0,-1)", "(1,0)", "(0,1)", null]'
}

test_a_turn_that_is_only_implied_is_mended_in_the_row_that_is_written() {
    spelled '.JLSTZ["2L"][3] = [0, 2] | .JLSTZ | clockwise' >table
    run fallsim kicks table --json
    holds '[.findings[] | select(.code == "kick-wrong-sign").remedy | test("write \\(0,-2\\)")] == [true, true]'
}

# The published offsets of the states 0, R, 2 and L.
offsets() {
    jq -nr '{JLSTZ: [[[0,0],[0,0],[0,0],[0,0],[0,0]], [[0,0],[1,0],[1,-1],[0,2],[1,2]],
                     [[0,0],[0,0],[0,0],[0,0],[0,0]], [[0,0],[-1,0],[-1,-1],[0,2],[-1,2]]],
             I: [[[0,0],[-1,0],[2,0],[-1,0],[2,0]], [[-1,0],[0,0],[0,0],[0,1],[0,-2]],
                 [[-1,1],[1,1],[-2,1],[1,0],[-2,0]], [[0,1],[0,1],[0,1],[0,-1],[0,2]]],
             O: [[[0,0]], [[0,-1]], [[-1,-1]], [[-1,0]]]} | '"$1" >table
}

test_offsets_of_states_are_read_as_their_kicks() {
    local filter srs=(fallsim kicks table --strict --check differences==0 --check turns_given==48)
    for filter in . 'map_values(transpose)' 'map_values({L: .[3], "0": .[0], R: .[1], "2": .[2]})' \
        '"T_CELLS = [[[0,0],[1,0],[0,1],[-1,0]], [[0,1],[0,0],[1,0],[0,-1]]]", (to_entries[] | "\(.key)Offsets = \(.value)")' \
        '.JLSTZ[0,2] = "zero" | tojson | gsub("\"zero\""; "[(0, 0)] * 5")'; do
        offsets "$filter"
        run "${srs[@]}"
    done
    offsets '.[][][][1] *= -1'
    run "${srs[@]}" --y-down
    run fallsim kicks table --json
    holds '[.findings[] | select(.severity == "warning").code] == ["kick-y-flipped", "kick-y-flipped"]'
    offsets '.I[1][4] = [0, 2]'
    run fallsim kicks table --json
    holds '[.results.rows[] | [.turn, .test]] == [["0->R", 5], ["R->2", 5], ["R->0", 5], ["2->R", 5]],
        any(.findings[]; .remedy // "" | test("offset 5 is \\(2,0\\) for 0 and \\(0,-2\\) for R"))'
}

test_what_cannot_be_read_is_refused() {
    local table
    while IFS='|' read -r table message; do
        echo "$table" >table
        refuses "$message" fallsim kicks table
    done <<'END'
|holds no kicks
{"I": {"0R": [[0,0], [1]]}}|pairs of whole numbers
{"I": {"0R": [[0,0], [0.5,1]]}}|pairs of whole numbers
{"I": {"0R": [[0,0], [DX,DY]]}}|pairs of whole numbers
{"I": {"0R": [0,0,-2,0]}}|pairs of whole numbers
{"I": {"0R": [[0,0], [20,1]]}}|too long
{"I": {"0X": [[0,0], [2,1]]}}|names no turn
{"I": {"00": [[0,0], [2,1]]}}|names no turn
{"I": {"0R": [[0,0], [2,1]], "01": [[0,0]]}}|a second 0->R
{"I": {"0R": [[0,0], [2,1]]|never closed
[[[0,0],[0,0]], [[0,0],[1,0]], [[0,0],[0,0]]]|table of offsets
END
    refuses 'srs, nes, or a file' fallsim moves --rotation ars
    refuses 'no kicks to compare' fallsim kicks
}

test_a_wrong_sign_is_named_with_a_board_that_shows_it() {
    echo '{"kicks": {"I": {"0R": [[0,0], [-2,0], [1,0], [2,-1], [1,2]]}}}' >rules.json
    run fallsim moves --piece I --rules rules.json --json
    holds 'any(.findings[]; .code == "kick-wrong-sign" and .turn == "0->R" and .test == 4), has_finding("kick-not-reversed")'
    exits 1 fallsim kicks rules.json --strict --json
    holds '.results | .differences == 1, .turns_given == 1, .rows[0].srs == "(-2,-1)"'
    local row
    row=$(jq -c '.results.rows[0]' out)
    run fallsim moves --piece I --board "$(jq -r .board <<<"$row")" --rules rules.json --json
    holds 'any(.results.rows[]; .cells == $row.after), all(.results.rows[]; .cells != $row.srs_after)' --argjson row "$row"
}

test_a_flipped_axis_is_one_finding_for_each_table() {
    spelled 'map_values(map_values(map(.[1] |= 0 - .)))' >down.json
    run fallsim kicks down.json --json
    holds '[.findings[].code] == ["kick-y-flipped", "kick-y-flipped"], .results.differences == 40'
    run fallsim kicks down.json --y-down --strict --check differences==0
    run fallsim kicks "$SRS" --y-down --json
    holds 'has_finding("kick-y-flipped")'
}

test_a_test_that_is_never_taken_is_harmless() {
    # A T that could take its fourth test out of 0 would have fitted at its first.
    spelled '{T: {"0R": (.JLSTZ["0R"] | .[3] = [0, 0])}}' >table.json
    run fallsim kicks table.json --strict --json
    holds '.results.harmless == 1, [.findings[].code] == ["kick-harmless"]'
    sed -i 's/"T"/"J"/' table.json
    run fallsim kicks table.json --check harmful==1
}

test_rows_in_another_order_are_warned_of() {
    spelled '{JLSTZ: (.JLSTZ | clockwise + [.["0L", "R0", "2R", "L2"]])}' >table.json
    run fallsim kicks table.json --json
    holds 'any(.findings[]; .code == "kick-layout-assumed" and .severity == "warning")'
}

test_srs_from_a_file_gives_the_published_counts() {
    run fallsim moves --rotation "$SRS" --queue IOLJS --check nodes==3497187 --strict
    # A test that can never be taken keeps the table off the built-in path.
    spelled 'map_values(map_values(. + [[0, 0]]))' >padded.json
    run fallsim moves --rotation padded.json --queue IOLJS --check nodes==3497187 --strict
}

test_half_turns_have_a_button_and_kicks() {
    printf 'frame,button\n1,180\n2,hard_drop\n' >flip.csv
    run fallsim play --queue T --inputs flip.csv --json
    holds '.results.final_board == "...XXX....\n....X.....\n", has_finding("half-turn-assumed")'
    echo '{"02": [[0,0], [0,1]], "20": [[0,0], [0,-1]]}' >half.json
    run fallsim play --queue T --inputs flip.csv --gravity 20 --json
    holds '.results.rows[0].state == "0"'
    run fallsim play --queue T --inputs flip.csv --gravity 20 --rotation half.json --json
    holds '.results.rows[0].state == "2", .findings == []'

    fallsim play --rotation half.json --level 15 --games 1 --max-lines 30 --save presses.csv --json >played.json
    grep -q half_turn presses.csv || fail 'the bot never uses it'
    run fallsim play --rotation half.json --level 15 --inputs presses.csv --json
    holds '.results.score == $played[0].results.rows[0].score' --slurpfile played played.json
}
