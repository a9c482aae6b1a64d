# shellcheck shell=bash
# Grey boxes, as each engine's importer takes them.

PLAIN=$DATA/corridorgen/layouts/default.json

# The point that follows `o NAME` in an OBJ file.
point_in() { grep -A1 "^o $2\$" "$1" | sed -n 's/^v //p'; }

# Unity's importers negate x, and with it each node's yaw.
test_unity_imports_the_grey_box_where_its_table_has_it() {
    run corridorgen generate "$PLAIN" --engine unity --save box.gltf --format csv
    says 'reset,sub,19,0,24,'
    cp box.gltf out
    holds 'INDEX(.nodes[]; .name) | .Main_Exit.translation == [-19, 0, 24],
        .Trigger_Front.translation == [-16, 1.5, 24], .Trigger_Front.rotation == null,
        .Trigger_Back.rotation == [0, 1, 0, 0]'
    holds '.accessors[0] | .min == [-19, 0, -1.5], .max == [0, 0, 25.5]'
    run corridorgen generate "$PLAIN" --engine unity --save box.obj
    [[ $(point_in box.obj Main_Exit) == '-19 0 24' ]]
}

# Unreal's OBJ importer negates y, and takes z as up.
test_unreal_imports_the_obj_upright() {
    run corridorgen generate "$PLAIN" --engine unreal --save box.obj --format csv
    says 'reset,sub,1900,-2400,0,'
    [[ $(point_in box.obj Main_Exit) == '1900 2400 0' ]]
    [[ $(sed -n '/^o Main_Floor/,/^o Main_Walls/s/^vn //p' box.obj | sort -u) == '0 0 1' ]]
}
