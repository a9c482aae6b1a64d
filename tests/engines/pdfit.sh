# shellcheck shell=bash
# pdtune fit, on logs that Godot 4 prints of a ball that meets a floor, a wall and knocks.
# shellcheck source=tests/engines/engines.bash
source "$ROOT/tests/engines/engines.bash"

# fits BACK_END ENGINE
fits() {
    needs_godot
    local game words
    cp "$ROOT/tests/engines/pdfit/play.gd" .
    printf 'config_version=5\n[physics]\n3d/physics_engine="%s"\n' "$1" >project.godot
    for game in '160 24 0 1e9 2 6 play' '60 12 0 30 1 6 steps' '90 30 60 1e9 3 6 steps' \
        '50 9 0 1e9 1 2 play' '400 70 0 250 5 2 steps'; do
        read -ra words <<<"$game"
        in_godot . --fixed-fps 60 -s play.gd -- "${words[@]}" >play.log
        run pdtune fit play.log --engine "$2" --mass "${words[4]}" --json
        holds ".results | (.kp / ${words[0]} | near(1; 0.02)), (.kd / ${words[1]} | near(1; 0.02)),
            (.ki | near(${words[2]}; ${words[2]} / 50)), .delay_frames == 0, .excluded_percent > 0"
    done
}

test_godot_physics() { fits GodotPhysics3D godot; }
test_jolt() { fits 'Jolt Physics' godot-jolt; }
