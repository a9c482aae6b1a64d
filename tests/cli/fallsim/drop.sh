# shellcheck shell=bash
# drop and verify.

EXAMPLES=$ROOT/data/fallsim/examples

test_pieces_stack_as_on_a_grid() {
    run fallsim drop --preset classic --queue IOTI --columns 0,1,0,6 --interval 0.1 --json
    holds '[.results.rows[] | [.row, .grid_row]] == [[0, 0], [1, 1], [3, 3], [0, 0]]'
    # Nineteen falls and a refused one, of seven frames each.
    holds '.results.rows[0] | .frame == 140, (.grid_time | near(2; 1e-9))'
    holds '[.findings[].code] == ["timer-drift"]'
}

test_the_classic_design_verifies() {
    run fallsim verify --preset classic --strict --json
    holds '.results | .outcome == "lands", .errors == 0, .ray_length_min == 50, .ray_length_max == 150'
}

test_a_stock_floor_lets_the_piece_through_until_it_is_edited() {
    cp "$EXAMPLES/DefaultEngine.ini" .
    exits 1 fallsim verify --ini DefaultEngine.ini --floor-profile BlockAll --block-size 100 --json
    holds '.results.landing_row == null, .results.errors == 3, (.findings[0] | .code == "falls-through",
        (.message | test("BlockAll overlaps TetriminoBlock")), (.remedy | test("EditProfiles")))'
    echo '+EditProfiles=(Name="BlockAll",CustomResponses=((Channel="TetriminoBlock")))' >>DefaultEngine.ini
    run fallsim verify --ini DefaultEngine.ini --floor-profile BlockAll --block-size 100
    run fallsim verify --floor-profile BlockAll --object-types WorldStatic+OtherBlock
}

test_a_ray_works_between_half_a_block_and_one_and_a_half() {
    run fallsim drop --vary block_size=66,67,199,201 --json
    holds '[.results.rows[] | [.outcome, .landing_row]] ==
        [["stops-early", 1], ["lands", 0], ["lands", 0], ["falls-through", -1]]'
    holds '.results.rows[] | .ray_length_min == .block_size / 2, .ray_length_max == .block_size * 1.5'
    exits 1 fallsim verify --ray-length 50 --json
    holds 'has_finding("ambiguous-contact"), .results.ambiguous, (.summary | test("^Ambiguous"))'
}

test_collision_must_be_off_while_falling_and_on_after() {
    exits 1 fallsim verify --piece-collision --json
    holds '[.findings[].code] == ["self-hit"], .results.landing_row == 19'
    run fallsim verify --piece-profile BlockAll
    exits 1 fallsim verify --block-profile NoCollision --json
    holds '[.results.rows[].outcome] == ["lands", "falls-through", "falls-through"]'
}

test_a_scene_gives_ledges_and_volumes() {
    run fallsim drop "$EXAMPLES/room.json" --queue OO --columns 4,0 --json
    holds '[.results.rows[] | [.row, .grid_row, .stopped_by]] == [[3, 3, "ledge"], [null, 0, null]]'
    exits 1 fallsim verify "$EXAMPLES/room.json" --ini classic --object-types WorldDynamic --json
    holds '.findings[0] | .code == "stops-early", (.message | test("warning zone"))'
    echo '[{"min": [0, -50, -100], "max": [1000, 50, 30], "profile": "FieldBlock"}]' >raised.json
    run fallsim drop raised.json --queue I --json
    holds '.results | .grid_row == 1, .ray_length_min == 120, .outcome == "falls-through"'
}

test_a_project_without_the_usual_channel_is_warned_of() {
    run fallsim verify --ini "$DATA/fallsim/troubles.ini" --json
    holds 'has_finding("channel-assumed")'
    exits 1 fallsim verify --ini "$DATA/fallsim/troubles.ini" --channel Bullet --floor-profile BlockAll
}

test_a_full_field_ends_the_queue() {
    run fallsim verify --height 4 --queue OOOO --json
    holds '.results.pieces == 2, has_finding("no-room")'
    refuses 'fits in 0 to 6' fallsim drop --columns 7
}

test_pieces_that_stop_early_fill_the_field_sooner() {
    run fallsim drop --height 5 --queue OOO --ray-length 160 --json
    holds '[.results.rows[].row] == [1, 4]'
    run fallsim drop --height 6 --queue OOO --ray-length 160 --json
    holds '[.results.rows[].row] == [1, 4], has_finding("no-room")'
}

test_a_volume_below_the_field_is_meant_as_its_floor() {
    echo '[{"center": "500,0,-50", "size": {"x": 1000, "y": 100, "z": 100}, "profile": "OverlapAll"}]' >scene.json
    exits 1 fallsim verify scene.json --piece T --json
    holds '.results.pieces == 1, [.findings[].code] == ["falls-through"]'
}

test_a_scene_beside_the_field_is_warned_of() {
    echo '[{"min": [-2000, -50, -100], "max": [-1000, 50, 0], "profile": "FieldBlock"}]' >scene.json
    run fallsim verify scene.json --json
    holds 'has_finding("floor-assumed")'
    run fallsim verify scene.json --origin -2000,0,0 --strict --check landing_row==0
    refuses 'give a project with --ini' fallsim verify "$EXAMPLES/DefaultEngine.ini"
}

test_ground_between_two_rows_is_noted_with_the_origin_that_suits_it() {
    echo '[{"center": [500, 0, -20], "size": [1000, 100, 100], "profile": "FieldBlock"}]' >scene.json
    exits 1 fallsim verify scene.json --json
    holds '[.findings[] | select(.code == "off-grid") | .gap, (.remedy | test("z of 30\\."))] == [70, true]'
    run fallsim verify scene.json --origin 0,0,30 --json
    holds '.findings == []'
}

test_a_remedy_works_where_the_preset_is_already_edited() {
    cp "$EXAMPLES/DefaultEngine.ini" .
    local verify=(fallsim verify --ini DefaultEngine.ini --floor-profile BlockAll --block-profile BlockAll --json)
    exits 1 "${verify[@]}"
    jq -r '.findings[0].remedy' out | grep -o '+EditProfiles.*)' >line
    cat line >>DefaultEngine.ini
    run "${verify[@]}" --strict

    sed -i '$s/TetriminoBlock/OtherBlock/' DefaultEngine.ini
    cat line >>DefaultEngine.ini
    exits 1 "${verify[@]}"
    holds 'has_finding("edit-ignored"), any(.findings[]; .code == "falls-through" and (.remedy | test("on line 7")))'
    sed -i '8d; 7s/=((/=((Channel="TetriminoBlock",Response=ECR_Block),(/' DefaultEngine.ini
    run "${verify[@]}" --strict

    exits 1 "${verify[@]}" --object-types TetriminoBlock
    holds '.findings[0].remedy | test("add WorldStatic to --object-types")'
    run "${verify[@]}" --object-types TetriminoBlock,WorldStatic
}

test_a_preset_that_the_project_lacks_is_not_supplied_in_silence() {
    cp "$EXAMPLES/DefaultEngine.ini" .
    echo '+Profiles=(Name="Stack",CollisionEnabled=QueryOnly,ObjectTypeName="OtherBlock")' >>DefaultEngine.ini
    exits 1 fallsim verify --ini DefaultEngine.ini --strict --json
    holds '[.findings[].code] == ["preset-assumed"]'
    exits 1 fallsim verify --ini DefaultEngine.ini --floor-profile Stack --block-profile Stack --json
    holds '.results.landed_right == 0, (has_finding("preset-assumed") | not)'
    exits 1 fallsim verify --ini DefaultEngine.ini --vary floor_profile=FieldBlock,BlokAll
}
