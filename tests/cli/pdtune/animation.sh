# shellcheck shell=bash

# The hundredths of a second for which a GIF plays: the sum of its frames' delays.
length_of() {
    od -An -v -tu1 -w1 "$1" | awk '{ a = b; b = c; c = d; d = e; e = f; f = g; g = h; h = $1 }
        a == 33 && b == 249 && c == 4 && h == 0 { sum += e + 256 * f } END { print sum }'
}

test_an_animation_plays_in_real_time_even_where_nothing_moves() {
    needs gnuplot
    run pdtune hover --preset floating-capsule --start 0,1,0 --duration 0.5 --plot still.gif
    [[ $(head -c 6 still.gif) == GIF89a && $(length_of still.gif) == 52 ]]
    run pdtune follow "$ROOT/data/pdtune/examples/companions.json" --preset hover-robot --duration 6.5 --plot long.gif
    [[ $(length_of long.gif) == 652 ]]
}

test_runs_play_side_by_side() {
    needs gnuplot
    printf '#!/bin/sh\ntee script | %s "$@"\n' "$(command -v gnuplot)" >gnuplot && chmod +x gnuplot
    PATH=$PWD:$PATH run pdtune step --kp 100 --kd 20 --gravity 0 --vary fps=60,25 --duration 0.2 --plot runs.gif
    local lane=0 fps
    for fps in 60 25; do # each lane's last pose is where that run is at 0.2 s
        run pdtune simulate --kp 100 --kd 20 --gravity 0 --fps "$fps" --duration 0.2 --json
        holds ".results.rows[-1].z | near($(grep "^$lane " script | tail -n 1 | cut -d ' ' -f 2); 1e-9)"
        lane=$((lane + 1))
    done
}

test_a_run_without_an_animation_says_so() {
    needs gnuplot
    refuses animation pdtune sweep --preset hover-robot --plot none.gif
    refuses animation pdtune step --preset hover-robot --vary kp=50,100 --vary kd=20,25 --plot none.gif
    [[ ! -e none.gif ]]
}
