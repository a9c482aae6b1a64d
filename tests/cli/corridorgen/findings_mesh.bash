# shellcheck shell=bash

# shellcheck source=tests/cli/corridorgen/levels.bash
source "$ROOT/tests/cli/corridorgen/levels.bash"

provoke_mesh() {
    case $1 in
    dressing-asymmetric) edited 'box("Sub"; "Statue"; [4, 2, 1]; [0.4, 0.4, 2])' ;;
    floor-gap) edited 'without("Slab2")' ;;
    mesh-simplified) edited . ;;
    portal-misplaced) edited 'node("Sub_Exit").translation[2] += 0.5' ;;
    wall-assumed) edited 'without("Panel5")' ;;
    *) return ;;
    esac
    corridorgen verify level.gltf --assume-walls --json
}
