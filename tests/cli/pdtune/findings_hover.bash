# shellcheck shell=bash

provoke_hover() {
    local car=(pdtune hover --preset hover-car --json)
    case $1 in
    bottoms-out) "${car[@]}" --start 0,12,0 ;;
    cannot-carry) "${car[@]}" --force-limit 1900 ;;
    export-assumes) pdtune export --engine unity --kp 100 --kd 20 --gravity 3 --json ;;
    free-tilt) pdtune hover --preset floating-capsule --json ;;
    leaves-rays) "${car[@]}" --start-velocity 20,0,0 --kerb 20,-2 ;;
    shape-assumed) "${car[@]}" --box-size auto ;;
    slides) "${car[@]}" --mounts '[[1,0,1],[1,0,-1],[-2,0,1],[-2,0,-1]]' ;;
    tips-over) pdtune hover --preset floating-capsule --mounts '[[0,-0.5,0]]' --json ;;
    unstable-tilt) "${car[@]}" --physics-rate 8 ;;
    esac
}
