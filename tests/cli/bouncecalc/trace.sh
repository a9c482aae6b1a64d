# shellcheck shell=bash
# shellcheck disable=SC2016 # the dollars in quotes are jq's

# Box2D's boxes have a skin of 0.01, which is added to the radius.
trace_scene() {
    local flags
    jq '{field, bricks}' <<<"$1" >level.json
    read -ra flags < <(jq -r '.ball as $b | "--position \($b.pos | join(",")) --velocity \($b.vel | join(","))"
        + " --radius \($b.radius + 0.01) --contacts \(.contacts | length)"
        + " --bounce-threshold \(.restitution_threshold // 0)"' <<<"$1")
    run bouncecalc trace level.json --floor wall "${flags[@]}" --json
}

test_paths_match_box2d() {
    local cases=$DATA/bouncecalc/box2d_cases.json scene count=0
    while read -r scene; do
        trace_scene "$scene"
        holds '[.results.rows[].hit] == [$scene.contacts[].hit]' --argjson scene "$scene"
        holds '$all[0].tolerance[if $scene.corner_scene then "corner_scenes" else "face_scenes" end] as $by
            | [.results.rows, $scene.contacts] | transpose[] | .[1] as $box2d | .[0]
            | (.t | near($box2d.t; $by.t)),
              (.x | near($box2d.pos[0]; $by.pos)), (.y | near($box2d.pos[1]; $by.pos)),
              (.vx | near($box2d.vel[0]; $by.vel)), (.vy | near($box2d.vel[1]; $by.vel))' \
            --argjson scene "$scene" --slurpfile all "$cases"
        count=$((count + 1))
    done < <(jq -c '.scenes[]' "$cases")
    ((count == 9)) || fail "$count scenes, not 9"
}

# Their times are not compared: with these velocities Box2D's single precision drifts.
test_seams_and_thresholds_behave_as_in_box2d() {
    local scene
    for index in 0 1 2; do
        scene=$(jq -c ".behaviour_samples[$index]" "$DATA/bouncecalc/box2d_cases.json")
        trace_scene "$scene"
        holds '[.results.rows[] | [.hit, .vx, .vy]] == [$scene.contacts[] | [.hit, .vel[]]]' \
            --argjson scene "$scene"
    done
}

test_the_threshold_matches_its_cases() {
    local vx vy limit expected
    while read -r vx vy limit expected; do
        run bouncecalc trace --position 9.5,2 --velocity "$vx,$vy" --bounce-threshold "$limit" --json
        holds '.results.rows[0] | .hit == "right" and .vx == $vx' --argjson vx "$expected"
    done < <(jq -r '.laws.bounce_threshold.cases[] | [.input[], .output.vx] | @tsv' \
        "$DATA/bouncecalc/law_cases.json")
    run bouncecalc trace --position 5,5 --velocity 0,1.5 --engine unity --json
    holds '.results.contacts_made == 1 and has_finding("bounce-threshold")'
}

test_the_classic_serve_falls_to_the_right_and_a_wide_hit_goes_level_for_ever() {
    run bouncecalc trace --preset classic --paddle-width 2.4 --position 3,3.1 --paddle-x 3.8 --json
    holds '.results.rows[0] | .hit == "paddle" and (.x | near(5; 1e-9)) and (.vx | near(6; 1e-9)) and .vy == 0'
    holds '.results.rows[1:] | all(.hit == "left" or .hit == "right")'
    holds 'has_finding("level-ball") and .results.looped'
}

test_csv_has_one_row_for_each_contact() {
    run bouncecalc trace --contacts 500 --format csv
    [[ $(head -1 out) == t,hit,x,y,vx,vy && $(wc -l <out) == 501 ]] || fail 'not a header and 500 rows'
}

test_a_ball_that_cannot_start_is_refused() {
    refuses 'outside the field' bouncecalc trace --position 11,2
    refuses 'inside brick' bouncecalc trace --position 5,9
    refuses 'no speed' bouncecalc trace --velocity 0,0
    refuses 'radius' bouncecalc trace --radius 5
    refuses 'only 10 wide' bouncecalc trace --paddle-width 100
}

test_a_point_does_not_slip_through_a_seam() {
    run bouncecalc trace --radius 0 --position 2,5 --velocity 3,3 --contacts 1 --json
    holds '.results.rows[0] | (.x | near(5; 1e-7)) and (.y | near(8; 1e-7)) and .vx == 3 and .vy == -3'
}

test_a_set_says_which_level_is_traced() {
    run bouncecalc trace "$DATA/bouncecalc/set.lbreakout" --json
    holds 'has_finding("first-level")'
}
