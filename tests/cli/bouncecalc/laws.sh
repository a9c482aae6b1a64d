# shellcheck shell=bash
# shellcheck disable=SC2016 # the dollars in quotes are jq's

# matches GROUP FLAGS [EXPECTED [TOLERANCE]]: every case of the group. FLAGS is a jq string made from
# its input, and EXPECTED a filter on its output.
matches() {
    local flags expected count=0
    while IFS=$'\t' read -r flags expected; do
        # shellcheck disable=SC2086 # the flags are to be split
        run bouncecalc bounce $flags --json
        holds '.results as $got | $want | to_entries[] | .value as $x | $got[.key] | near($x; $within)' \
            --argjson want "$expected" --argjson within "${4:-1e-8}"
        count=$((count + 1))
    done < <(jq -r ".laws.$1.cases[] | [(.input | $2),
        (.output | ${3:-{vx, vy, speed_out: .speed, angle_deg\}} | tojson)] | @tsv" \
        "$DATA/bouncecalc/law_cases.json")
    ((count > 0)) || fail "no cases in $1"
}

test_acos() {
    matches acos '"--preset classic --offset \(.dx)"'
    matches acos_divided '"--law acos --offset \(.dx) --max-offset \(.divisor) --speed \(.speed)"'
}

test_linear() {
    matches linear_angle \
        '"--law linear --paddle-width 2 --offset \(.u) --max-angle-deg \(.max_deg) --speed \(.speed)"'
}

test_blend() {
    matches learnopengl '"--preset learnopengl --offset \(.u * 50) --velocity \(.vx),\(.vy)"'
    matches phaser '"--preset phaser --offset \(.dx) --velocity 0,\(.vy)"'
}

test_zones() {
    matches arkanoid_msx '"--preset arkanoid-msx\(if .width == 10 then "-enlarged" else "" end)"
        + " --offset \(.d - 3 * .width)"' '{angle_deg}'
    matches wkeeling_six_zones \
        '"--preset wkeeling --paddle-width 6 --offset \(.zone - 2.5) --speed \(.speed)"'
}

# Lines count down Pong's paddle.
test_pong() {
    matches pong_1972 '"--preset pong --offset \(7.5 - .line) --speed 1 --rally \(.hits)"' \
        '{vx: .along_paddle, vy: .away_from_paddle}'
}

test_lbreakout() {
    local convex='"--preset lbreakout --speed auto --paddle-width \(.width) --offset \(.dx) --velocity \(.vx),\(.vy)"'
    local flat='"--preset lbreakout-flat --speed auto --offset 0 --velocity \(.vx),\(.vy) --paddle-vx \(.paddle_vx)"'
    matches lbreakout_convex "$convex"
    matches lbreakout_convex "$convex"' + " --snap off"' '{angle_deg: .clamped_angle_deg}' 0.07
    matches lbreakout_flat "$flat"
    matches lbreakout_flat "$flat"' + " --snap off"' '{angle_deg: .clamped_angle_deg}'
}

test_a_table_is_interpolated_and_mirrored() {
    run bouncecalc bounce --law table --table 0,10,0.5,20,1,60 --max-offset 2 --vary offset=-3,-1.5,0.5 --json
    holds '[.results.rows[].angle_deg | round] == [-60, -40, 15]'
    refuses 'must rise' bouncecalc bounce --law table --table 1,60,0,10
    refuses 'pairs' bouncecalc bounce --law table
}

test_without_an_offset_the_table_spans_the_reach() {
    run bouncecalc bounce --preset classic --json
    holds '.results.rows | length == 21 and .[0].offset == -0.9 and (.[20].angle_deg | near(64.158; 1e-3))'
    holds '.findings == [] and .results.vx == null'
}

test_the_level_ball_is_flagged_and_its_cure_works() {
    run bouncecalc bounce --preset classic --paddle-width 2 --radius 0.25 --json
    holds '.findings[0] | .code == "level-ball" and .suggested_max_offset == 1.3125'
    run bouncecalc bounce --paddle-width 2 --radius 0.25 --json
    holds '.resolved.max_offset == 1.3125 and .findings == []'
    run bouncecalc bounce --preset classic --offset 1.2 --max-angle-deg 70 --json
    holds '.results | (.angle_deg | near(70; 1e-9)) and (.speed_out | near(5; 1e-9))'
}

test_max_offset_has_a_margin_unless_the_law_defines_it() {
    for pair in acos=1.3125 table=1.3125 mirror=1.3125 convex=1.25 linear=1 zones=1 blend=1; do
        run bouncecalc bounce --law "${pair%=*}" --table 0,0,1,60 --paddle-width 2 --radius 0.25 --json
        holds ".resolved.max_offset == ${pair#*=}"
    done
}

test_a_fit_recovers_what_bounce_tabulates_and_saves_it() {
    for law in acos linear convex; do
        bouncecalc bounce --law "$law" --format csv >hits.csv
        run bouncecalc fit hits.csv --save law.json --json
        holds '.results.law == $law and .results.rms_error_deg < 1e-4' --arg law "$law"
        run bouncecalc bounce -c law.json --offset 0.5 --json
        holds '.results.vx | near($vx; 1e-4)' --argjson vx "$(grep '^0.5,' hits.csv | cut -d, -f2)"
    done
}

test_a_fit_sees_a_fixed_climb_and_turns_screen_axes_round() {
    { echo 'dx,vx,vy' && seq -50 7 50 | awk '{ print -$1 "," 10 * $1 ",-300" }'; } >hits.csv
    run bouncecalc fit hits.csv --paddle-width 104 --json
    holds '.results | .law == "blend" and .keep_speed == false and .speed == 300 and .steer == 520'
    holds 'has_finding("y-down") and has_finding("offset-reversed")'
}

test_a_fit_refuses_what_it_cannot_use() {
    printf 'offset,vx,vy\n0,0,5\n' >short.csv
    refuses 'at least 3' bouncecalc fit short.csv
    printf 'offset,vx,vy\n1,3,4\n1,3,4\n1,3,4\n' >same.csv
    refuses 'same offset' bouncecalc fit same.csv
    printf 'offset,vx\n1,3\n' >narrow.csv
    refuses 'vy' bouncecalc fit narrow.csv
}

test_a_fit_finds_its_hits_among_other_events() {
    { echo '{"event": "start"}' && bouncecalc bounce --law convex --format jsonl; } >game.jsonl
    run bouncecalc fit game.jsonl --json
    holds '.results.law == "convex" and .results.hits == 21 and has_finding("skipped-lines")'
}

test_a_fit_knows_a_mirror_by_its_incoming_ball_or_by_elimination() {
    seq 40 | awk 'BEGIN { print "offset,vx,vy,vx_in,vy_in" }
        { vx = $1 * 7 % 3 ? 3 : -3; print $1 / 20 - 1 "," vx ",4," vx ",-4" }' >both.csv
    run bouncecalc fit both.csv --json
    holds '.results.law == "mirror" and .results.rms_error_deg < 1e-9 and .findings == []'
    cut -d, -f1-3 both.csv >outgoing.csv
    run bouncecalc fit outgoing.csv --json
    holds '.results.law == "mirror" and .results.rms_error_deg == null and has_finding("mirror-assumed")'
}

test_one_wild_row_does_not_make_a_mirror() {
    { bouncecalc bounce --law linear --max-angle-deg 30 --max-offset 1 --format csv && echo '-1,8,0.1,8,89'; } >hits.csv
    run bouncecalc fit hits.csv --json
    holds '.results.law == "linear" and has_finding("poor-fit")'
}

test_a_fit_makes_a_table_of_a_curve_that_no_law_has() {
    seq -6 6 | awk 'BEGIN { print "offset,vx,vy" }
        { angle = 1.2 * ($1 / 6) ^ 3; print $1 "," sin(angle) "," cos(angle) }' >hits.csv
    run bouncecalc fit hits.csv --json
    holds '.results.law == "table" and .results.rms_error_deg < 3'
}

test_a_parameter_of_another_law_is_not_ignored_in_silence() {
    run bouncecalc bounce --table 0,10,1,60 --json
    holds '.findings[0] | .code == "unused-parameter" and .parameter == "table"'
    run bouncecalc bounce --table 0,10,1,60 --law table --json
    holds '.findings == []'
}

test_a_hit_log_goes_through_the_column_reader() {
    local hits=$ROOT/data/bouncecalc/examples/hits.csv
    sed '1s/.*/where,a,b/' "$hits" >renamed.csv
    run bouncecalc fit renamed.csv --offset-column where --vx-column a --vy-column b --json
    holds '.results.law == "linear" and .inputs[0].columns.offset.how == "given"'
    awk '{ print (NR == 1 ? "t" : NR % 30 * 3) "," $0 }' "$hits" >timed.csv
    run bouncecalc fit timed.csv --paddle-width 100 --strict --json
    holds '.results.hits == 60'
    sed '3s/^[^,]*//' "$hits" >gap.csv
    refuses 'gap.csv:3:1' bouncecalc fit gap.csv
}
