# shellcheck shell=bash
# Every finding that fallsim declares is raised by a real run.

# project LINE...: audits a project with these collision settings
project() {
    printf '%s\n' '[/Script/Engine.CollisionProfile]' "$@" >project.ini
    fallsim collision project.ini --json
}

# channel SLOT NAME DEFAULT: the line that declares a channel
channel() { echo "+DefaultChannelResponses=(Channel=ECC_$1,Name=$2,DefaultResponse=ECR_$3)"; }

# slab TOP: a box under the field, from z = -100 up to TOP
slab() { echo "{\"min\": [-50, -50, -100], \"max\": [1000, 50, $1], \"profile\": \"FieldBlock\"}"; }

# scene BOXES COMMAND [OPTION...]
scene() {
    echo "[$1]" >scene.json
    fallsim "$2" scene.json --channel TetriminoBlock --json "${@:3}"
}

# replay RECORDS [OPTION...]
replay() {
    printf 'frame,button\n%b\n' "$1" >inputs.csv
    fallsim play --inputs inputs.csv --json "${@:2}"
}

# kicks ROWS
kicks() {
    echo "$1" >kicks.txt
    fallsim kicks kicks.txt --json
}

provoke() {
    case $1 in
    timer-capped | timer-drift) fallsim timer --interval 1/240 --duration 1 --json ;;
    log-too-short) fallsim timer "$DATA/fallsim/frames.csv" --interval 9 --json ;;
    level-slower) fallsim curve --intervals 0.5,0.6 --json ;;
    flat-curve | levels-collapse) fallsim curve --intervals 0.505,0.504,0.503,0.502,0.501 --json ;;

    bad-channel-slot) project "$(channel Visibility Sight Block)" ;;
    blocks-by-default | default-only) project "$(channel GameTraceChannel1 Shot Block)" ;;
    passes-by-default) project "$(channel GameTraceChannel1 Shot Ignore)" ;;
    channel-clash) project "$(channel GameTraceChannel1 Pawn Block)" ;;
    edit-ignored) project '+EditProfiles=(Name=Pawn)' '.EditProfiles=(Name=Pawn)' ;;
    missing-prefix) project 'EditProfiles=(Name=Pawn)' ;;
    nameless-entry) project '+Profiles=(Name="")' ;;
    no-collision-section) echo '[Other]' >other.ini && fallsim collision other.ini --json ;;
    profile-redefined) project '+Profiles=(Name=UI,ObjectTypeName=Pawn)' ;;
    undeclared-channel) project '+EditProfiles=(Name=Pawn,CustomResponses=((Channel=Gone)))' ;;
    unknown-field) project '+EditProfiles=(Name=Pawn,Colour=Red)' ;;
    unknown-key) project '+Profile=(Name=A)' ;;
    unknown-object-type) project '+Profiles=(Name=A,ObjectTypeName=Visibility)' ;;
    unknown-profile) project '+EditProfiles=(Name=Nobody)' ;;
    unmatched-removal) project '-Profiles=(Name=Nobody)' ;;

    starts-inside) scene "$(slab 200)" trace ;;
    tied-hits) scene "$(slab 50), $(slab 50)" trace ;;

    ambiguous-contact) fallsim drop --ray-length 50 --json ;;
    channel-assumed | preset-assumed) fallsim drop --ini "$DATA/fallsim/troubles.ini" --json ;;
    falls-through) fallsim drop --ray-length 40 --json ;;
    floor-assumed) scene "$(slab 0)" drop --origin 5000,0,0 ;;
    no-room) fallsim drop --height 4 --queue OOO --json ;;
    off-grid) scene "$(slab 30)" drop ;;
    self-hit) fallsim drop --piece-collision --json ;;
    stops-early) fallsim drop --ray-length 160 --json ;;

    kick-differs) kicks '0R (0,0) (3,0)' ;;
    kick-harmless) kicks '0R (0,0) (-1,0) (-1,1) (0,-2) (-1,-2) (0,0)' ;;
    kick-layout-assumed) kicks '[[(0,0),(0,1)], [(0,0),(0,1)], [(0,0),(0,1)], [(0,0),(0,1)]]' ;;
    kick-not-reversed | kick-wrong-sign) kicks '0R (0,0) (1,0) (-1,1) (0,-2) (-1,-2)' ;;
    kick-y-flipped) kicks '0R (0,0) (-1,0) (-1,-1) (0,2) (-1,2)' ;;
    half-turn-assumed) replay '1,180' ;;

    spawn-blocked) fallsim moves --board XXXXXXXXX./XXXXXXXXX. --spawn-y 1 --json ;;
    capped-games | endless-piece) fallsim play --games 1 --max-lines 1 --reset-limit none --json ;;
    button-unused) replay '1,hold' --rules nes ;;
    inputs-left-over) replay '1,hard_drop\n9,left' --queue O ;;
    piece-in-flight) replay '1,left' ;;
    esac
}

for_each_finding fallsim
