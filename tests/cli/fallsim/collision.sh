# shellcheck shell=bash
# shellcheck disable=SC2016 # jq's variables stand in single quotes
# collision and trace.

TROUBLES=$DATA/fallsim/troubles.ini

# project LINE...: writes project.ini
project() { printf '%s\n' '[/Script/Engine.CollisionProfile]' "$@" >project.ini; }

# answers PROFILE CHANNEL RESPONSE DECIDER
answers() {
    run fallsim collision project.ini --profile "$1" --channel "$2" --json
    holds ".results.response == \"$3\" and .results.decided_by == \"$4\""
}

# corridor JSON...: writes scene.json, with a box 10 deep at x = 100, 200, ... for each
corridor() {
    printf '%s\n' "$@" | jq -s '{boxes: [to_entries[] | .value +
        {min: [100 * (.key + 1), -50, -50], max: [100 * (.key + 1) + 10, 50, 50]}]}' >scene.json
}

trace() { run fallsim trace scene.json --start 0,0,0 --end 1000,0,0 --json "$@"; }
returns() { holds "[.results.rows[] | select(.returned).box] == $1"; }

test_the_built_in_presets_match() {
    run fallsim collision --json
    holds '.results | .profile_count == 18, (.rows | length) == 144, (.rows[] | $known[0][.profile] as $p |
        [.response, .collision_enabled, .object_type] ==
        [$p.responses[.channel], $p.collision_enabled, $p.object_type])' \
        --slurpfile known "$DATA/fallsim/builtin_profiles.json"
}

test_default_then_profile_then_edit_decide() {
    project '+EditProfiles=(Name="Mine",CustomResponses=((Channel="Camera"),(Channel=Static, Response=ECR_Overlap)))' \
        '+Profiles=(HelpMessage="a, (b \" c",CustomResponses=((Channel="Camera",Response=ECR_Ignore),(Channel="Shot")),Name=Mine,ObjectTypeName="Pawn")' \
        '; +EditProfiles=(Name="BlockAll",CustomResponses=((Channel="Shot")))' \
        '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel4, Name=Shot, DefaultResponse=ECR_Ignore, bTraceType=true)'
    answers BlockAll Shot Ignore 'channel default'
    holds '.results.line == 5, has_finding("passes-by-default")'
    answers mine ECC_GameTraceChannel4 Block 'Profiles, Response omitted'
    answers Mine Camera Block 'EditProfiles, Response omitted'
    holds '.results.line == 2'
    answers Mine WorldStatic Overlap EditProfiles
    answers BlockingVolume Visibility Ignore Profiles
    refuses 'did you mean BlockAll?' fallsim collision project.ini --profile BlokAll
}

test_prefixes_edit_the_arrays() {
    local a='(Name="A",ObjectTypeName="Pawn",CustomResponses=((Channel="Pawn",Response=ECR_Ignore)))'
    local b='(Name="A",ObjectTypeName="Pawn",CustomResponses=((Channel="Pawn",Response=ECR_Overlap)))'
    project "+Profiles=$a" "+Profiles=$b" "+Profiles=$a"
    answers A Pawn Overlap Profiles
    project "+Profiles=$a" "+Profiles=$b" ".Profiles=$a"
    answers A Pawn Ignore Profiles
    project "+Profiles=$a" "+Profiles=$b" "-Profiles=$b"
    answers A Pawn Ignore Profiles
    project '!Profiles=ClearArray' "+Profiles=$a"
    run fallsim collision project.ini --json
    holds '.results.profile_count == 1'
    project '-Profiles=(Name="BlockAll",CollisionEnabled=QueryAndPhysics,ObjectTypeName="WorldStatic",CustomResponses=,HelpMessage="x")' \
        '-Profiles=(Name="Pawn",CollisionEnabled=QueryOnly,ObjectTypeName="Pawn")' \
        '-ProfileRedirects=(OldName="InterpActor",NewName="IgnoreOnlyPawn")'
    run fallsim collision project.ini --json
    holds '.results.profile_count == 17, [.findings[] | [.code, .line]] == [["unmatched-removal", 3]]'
    refuses 'no profile' fallsim collision project.ini --profile InterpActor
}

test_mistakes_in_a_project_are_named() {
    project '+EditProfiles=(Name="Nobody",CustomResponses=)' '+Profile=(Name="A")' \
        '+EditProfiles=(Name="Pawn",CustomResponses=((Channel="Gone",Respons=ECR_Ignore)))' \
        '+DefaultChannelResponses=(Channel=ECC_Visibility,Name="Sight")' \
        'DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,Name="Pawn")' \
        '+Profiles=(Name="Eye",ObjectTypeName="Visibility")' '+Profiles=(Name="UI",ObjectTypeName="Pawn")'
    run fallsim collision project.ini --json
    holds '["unknown-profile", "unknown-key", "undeclared-channel", "unknown-field", "bad-channel-slot",
        "missing-prefix", "channel-clash", "unknown-object-type", "profile-redefined"] - [.findings[].code] == []'
    project '+Profiles=(Name="A",CustomResponses=((Channel="Pawn",Response=ECR_Blok)))'
    refuses "project.ini:2:63: 'ECR_Blok' is no response" fallsim collision project.ini
    project '+Profiles=(Name="A",CustomResponses=((Channel="Pawn")'
    refuses 'never closed' fallsim collision project.ini
}

test_triggers_that_block_a_channel_by_default_are_listed() {
    run fallsim collision "$TROUBLES" --channel LockOn --json
    holds '.findings[] | select(.code == "blocks-by-default").profiles ==
        "OverlapAll, OverlapAllDynamic, OverlapOnlyPawn, Trigger"'
}

test_the_six_traces() {
    corridor '{"name": "mist", "profile": "OverlapAllDynamic"}' '{"name": "glass", "profile": "InvisibleWall"}' \
        '{"name": "crate", "profile": "BlockAllDynamic"}' '{"name": "wall"}'
    trace
    returns '["crate"]'
    holds '.results | .hit, .distance == 300, .location == [300, 0, 0], .normal == [-1, 0, 0],
        [.rows[].outcome] == ["passed", "passed", "hit", "hidden"]'
    trace --multi
    returns '["mist", "crate"]'
    trace --object-types WorldStatic
    returns '["glass"]'
    trace --object-types WorldDynamic,Pawn --multi
    returns '["mist", "crate"]'
    trace --profile Spectator
    returns '["glass"]'
    trace --profile OverlapAll --multi
    returns '["mist", "glass", "crate", "wall"]'
    holds '.results.hit == false'
    refuses 'choose with --by' fallsim trace scene.json --profile Pawn --channel Camera
    refuses 'trace channel' fallsim trace scene.json --object-types Visibility
}

test_traces_see_only_query_modes() {
    local mode boxes=()
    for mode in NoCollision QueryOnly PhysicsOnly QueryAndPhysics ProbeOnly QueryAndProbe; do
        boxes+=("{\"name\": \"$mode\", \"collision_enabled\": \"$mode\"}")
    done
    corridor "${boxes[@]}"
    trace --object-types WorldStatic --multi
    returns '["QueryOnly", "QueryAndPhysics", "QueryAndProbe"]'
}

test_a_touch_is_ambiguous_and_a_start_inside_hits() {
    corridor '{"name": "wall"}'
    trace --end 100,0,0
    holds '.results.hit == null, .results.ambiguous, has_finding("ambiguous-contact")'
    trace --start 0,50,0 --end 1000,50,0
    holds '.results.ambiguous'
    trace --end 99.99,0,0
    holds '.results | .hit == false, (.ambiguous | not)'
    trace --end 100.01,0,0
    holds '.results | .hit, (.ambiguous | not)'
    trace --start 105,0,0 --end 105,30,40
    holds '.results | .distance == 0, (.normal[1] | near(-0.6; 1e-12)), (.normal[2] | near(-0.8; 1e-12))'
}

test_both_sides_of_a_response_are_shown() {
    corridor '{"name": "hill", "profile": "Ground"}'
    trace --ini "$TROUBLES" --profile Tool
    holds '.results.rows[0] | .target_response == "Block", .ray_response == "Ignore",
        (.reason | test("the ray.s profile ignores Terrain \\(channel default\\)"))'
}

test_a_capsule_hides_hitboxes_until_they_have_a_channel() {
    corridor '{"name": "capsule", "profile": "Pawn"}' '{"name": "head", "profile": "Hitbox"}'
    trace --ini "$TROUBLES" --channel Camera
    holds '[.results.rows[].outcome] == ["hit", "hidden"], (.results.rows[1].reason | test("behind capsule"))'
    trace --ini "$TROUBLES" --channel Bullet
    holds '.results.hit_box == "head", (.results.rows[0].reason | test("Pawn ignores Bullet"))'
}

test_every_result_states_its_channel_and_shapes() {
    corridor '{"responses": {"Camera": "Ignore"}}'
    run fallsim trace scene.json
    says 'by channel Visibility; simple collision'
    run fallsim drop
    says 'by channel TetriminoBlock'
}

test_a_bad_scene_is_located() {
    printf '{"boxes": [\n{"center": [0,0,0], "size": [1,1,0]}]}' >scene.json
    refuses 'scene.json:2:1: a box needs a size' fallsim trace scene.json
    corridor '{"responses": {"Camara": "Ignore"}}'
    refuses 'did you mean Camera?' fallsim trace scene.json
}

test_a_nameless_entry_does_not_cost_the_rest_of_the_file() {
    project '-DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,Name="")' \
        '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,Name="")' '+Profiles=(Name="")' \
        '+EditProfiles=(Name="Pawn",CustomResponses=((Channel="Camera",Response=ECR_Ignore)))'
    answers Pawn Camera Ignore EditProfiles
    holds '.results.custom_channel_count == 0, .results.profile_count == 18,
        [.findings[] | select(.code == "nameless-entry").line] == [2, 3, 4]'
}

test_an_enum_may_be_written_with_its_type() {
    project '+DefaultChannelResponses=(Channel=ECollisionChannel::ECC_GameTraceChannel2,Name=Shot,DefaultResponse=ECollisionResponse::ECR_Overlap)' \
        '+Profiles=(Name=A,ObjectTypeName=Pawn,CollisionEnabled="ECollisionEnabled::QueryOnly")'
    answers A Shot Overlap 'channel default'
    holds '.results.rows[0].collision_enabled == "QueryOnly"'
}

test_a_field_of_another_key_is_reported_and_changes_nothing() {
    project '+Profiles=(Name=A,ObjectTypeName=Pawn,Channel=Vehicle,DefaultResponse=ECR_Overlap)' \
        '+EditProfiles=(Name=A,CollisionEnabled=QueryOnly)'
    answers A Camera Block 'channel default'
    holds '(.results.rows[0] | .object_type == "Pawn", .collision_enabled == "NoCollision"),
        [.findings[] | select(.code == "unknown-field").line] == [2, 2, 3]'
}

test_a_lookup_says_when_the_project_is_missing() {
    refuses 'no INI file was given: there is no channel' fallsim collision --channel TetriminoBlock
}

test_the_matrix_is_not_repeated_as_a_table() {
    run fallsim collision
    says 'BlockAllDynamic'
    ! grep -q decided_by out || fail 'the table follows the matrix'
    run fallsim collision --where response==Overlap
    says 'decided_by'
}

test_only_the_first_edit_of_a_preset_by_its_own_name_applies() {
    project '+EditProfiles=(Name="BlockAll",CustomResponses=((Channel="Pawn",Response=ECR_Ignore)))' \
        '+EditProfiles=(Name="BlockAll",CustomResponses=((Channel="Camera",Response=ECR_Ignore)))' \
        '+EditProfiles=(Name="StaticMeshComponent",CustomResponses=((Channel="Pawn",Response=ECR_Ignore)))'
    answers BlockAll Pawn Ignore EditProfiles
    answers BlockAll Camera Block 'channel default'
    holds '.findings[] | select(.code == "edit-ignored") | .line == 3, (.remedy | test("line 2"))'
    answers BlockAllDynamic Pawn Block 'channel default'
    holds 'has_finding("unknown-profile")'
}

test_what_the_engine_drops_is_dropped() {
    project '+Profiles=(Name=A,ObjectTypeName=Visibility)' '+Profiles=(Name=B,ObjectTypeName=Gone)' \
        '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,Name=First,DefaultResponse=ECR_Ignore)' \
        '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,Name=Second)' \
        '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel50,Name=Last,DefaultResponse=ECR_Overlap)'
    run fallsim collision project.ini --json
    holds '.results | .profile_count == 18, [.custom_channels[].name] == ["First", "Last"]'
    answers BlockAll Last Overlap 'channel default'
    corridor '{"name": "a"}' '{"name": "b", "object_type": "Last"}'
    trace --ini project.ini --object-types Last
    returns '["b"]'
}

test_a_lookup_prints_only_what_bears_on_it() {
    project '+EditProfiles=(Name=Pawn,CustomResponses=((Channel=Gone)))' '-Profiles=(Name=Nobody)' \
        '+DefaultChannelResponses=(Channel=ECC_GameTraceChannel1,Name=Shot)'
    run fallsim collision project.ini --profile BlockAll --channel Camera --strict
    ! grep -qE 'Gone|Nobody|Shot|profile_count' out || fail 'it prints more'
    run fallsim collision project.ini --profile BlockAll --channel Camera --json
    holds '[.results.custom_channels[].name] == ["Shot"]'
    exits 1 fallsim collision project.ini --profile Pawn --channel Camera --strict
}

test_an_empty_project_is_an_error() {
    : >empty.ini
    refuses 'is empty' fallsim collision empty.ini
    refuses 'is empty' fallsim verify --ini empty.ini
}
