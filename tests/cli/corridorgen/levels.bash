# shellcheck shell=bash
# Levels to test with, made by editing the one that Godot wrote. Its meshes are all one unit cube.

MESHES=$DATA/corridorgen/meshes

# edited FILTER writes level.gltf and level.bin. In the filter, places are the plan's, in the frame
# of the parent: box("Main"; "Crate"; [x, y, height]; [length, width, height]), and without("Panel5").
edited() {
    local glb=$MESHES/level_sound.glb size
    size=$(od -An -tu4 -j12 -N4 "$glb")
    tail -c +$((size + 29)) "$glb" >level.bin
    # shellcheck disable=SC2016 # these are jq's variables
    head -c $((size + 20)) "$glb" | tail -c +21 | jq '
        def node($name): .nodes[] | select(.name == $name);
        def child($parent; $node): (.nodes | length) as $i | .nodes += [$node] | node($parent).children += [$i];
        def box($parent; $name; $at; $size): child($parent;
            {name: $name, mesh: 0, translation: [$at[0], $at[2], -$at[1]], scale: [$size[0], $size[2], $size[1]]});
        def without($name): del(node($name).mesh);
        def made_of($name; $material): (.meshes | length) as $i | .materials = [$material] |
            .meshes += [.meshes[0] | .primitives[0].material = 0] | node($name).mesh = $i;
        .buffers[0].uri = "level.bin" | '"$1" >level.gltf
}
