# shellcheck shell=bash
# Every finding that pdtune declares is raised by a real run.

pd() { pdtune "$@" --json; }
robot() { pd "$@" --preset hover-robot; }
car() { pd hover --preset hover-car "$@"; }
known() { pd "$1" "$DATA/pdtune/logs/$2.gz" "${@:3}"; }

# Writes log.csv: a naive game whose target jumps by 2 at frame 30. Arguments are awk's NAME=VALUE.
game() {
    awk '{
        print "t,position,target"
        for (i = 0; i < frames; i++) {
            target = i < 30 ? 0 : 2
            printf "%.6f,%.6f,%g\n", i / 60, x + noise * sin(i * i), target
            v += (kp * (target - x) - kd * v - gravity + gust * sin(i / 9)) / 60
            x += v / 60
        }
    }' frames=200 kp=40 kd=9 gravity=9.8 "$@" - <<<once >log.csv
}

# Follows a player who stands beside one robot, in a scenario with these members too.
follow() {
    jq -n "{player: [{t: 0, position: [0, 0, 0]}], robots: [[0, 0, 0]]} + {$1}" >scenario.json
    pd follow scenario.json --kp 100 --kd 20 "${@:2}"
}

simulated() { pdtune simulate --kp 40 --kd 9 --format csv "$@" >log.csv; }

provoke() {
    case $1 in
    absurdly-slow) pd step --kp 0.01 --kd 0.2 ;;
    absurdly-stiff | diverges) pd step --kp 1e6 --kd 1 ;;
    after-the-end) follow 'releases: [5], duration: 1' ;;
    body-assumed | limit-not-reached) game && pd fit log.csv ;;
    bottoms-out) car --start 0,12,0 ;;
    cannot-carry) car --force-limit 1900 ;;
    cannot-hold) robot error --wind 9000 ;;
    chatters) pd step --kp 100 --kd 70 ;;
    cooled-inside) follow 'releases: [1], pickup_radius: 9' ;;
    delay-not-matched) robot convert --delay-frames 1 --to-fps 30 ;;
    delay-uncertain | gains-uncertain | rows-excluded) known fit takeoff.csv --engine unity ;;
    drive-has-no-limit) robot step --engine godot-jolt --controller drive ;;
    drive-not-measured | slerp-drive) robot step --engine unity --controller drive --loop rotation ;;
    export-assumes) pd export --engine unity --kp 100 --kd 20 --gravity 3 ;;
    export-not-run | rate-differs) robot export --to unity ;;
    falls) robot step --force-limit 900 ;;
    fitted-derivative)
        game && awk -F , 'NR == 1 { print; next } {
            printf "%s,%.6f,%s\n", $1, x, $3
            v += (40 * ($3 - x) + 9 * (($3 - last) * 60 - v) - 9.8) / 60; x += v / 60; last = $3
        }' log.csv >kicked.csv && pd fit kicked.csv
        ;;
    fitted-feedforward) simulated --gravity-feedforward --force-limit 20 && pd fit log.csv --target 0,0,1 ;;
    fitted-up) simulated --up y --target 1,1,1 && pd fit log.csv --target 1,1,1 ;;
    fixed-rate) robot convert --engine unity --to-fps 30 ;;
    force-mismatch) simulated --mass 2 && pd fit log.csv --target 0,0,1 ;;
    force-outside-physics) robot step --engine unity --control frame ;;
    frame-times-ended) printf 'dt\n0.02\n0.02\n' >frames.csv && follow '' --frame-times frames.csv ;;
    free-tilt) pd hover --preset floating-capsule ;;
    frozen) pd step --kp 100 --kd 20 --engine physx --damping 100 ;;
    gains-undetermined) game kp=0 gravity=0 && pd fit log.csv ;;
    gravity-sag | not-measured) robot step ;;
    hitch-overshoot) robot step --engine generic --hitch 0.5 --hitch-time 0 ;;
    hitch-undershoot) pd step --kp 400 --kd 72 --hitch 0.5 ;;
    infeasible | nearest) robot tune --max-settling-time 0.1 ;;
    knocked-inactive | no-activation) follow 'robots: [[50, 0, 0]], impulses: [{t: 1, impulse: [1, 0, 0]}]' ;;
    leaves-rays) car --start-velocity 20,0,0 --kerb 20,-2 ;;
    limit-overshoot) robot step --step 5000 ;;
    logs-differ) known fit push_only_drop.csv "$DATA/pdtune/logs/two_runs.log.gz" --engine unity ;;
    long-log) game frames=100100 && pd fit log.csv --delay-frames 0 ;;
    methods-disagree)
        game && awk -F , 'NR == 1 { print $0 ",force"; next } {
            print $0 "," 40 * ($3 - $2) - 9 * ($2 - x) * 60 + 0.15 * sin(NR * NR); x = $2
        }' log.csv >forces.csv && pd fit forces.csv --gravity 12 --has-integral=false --has-lag=false --trust-config
        ;;
    moving-target) game && awk -F , -v OFS=, 'NR > 1 { $3 = NR } 1' log.csv >ramp.csv && pd analyze ramp.csv ;;
    near-the-edge) robot tune ;;
    never-settles) game kd=0 frames=600 && pd analyze log.csv ;;
    no-gravity) game gravity=0 && pd fit log.csv ;;
    no-match) pd convert --kp 100 --kd 70 --to-fps 30 ;;
    no-recovery) follow 'impulses: [{t: 1, impulse: [5, 0, 0]}], duration: 1.1' ;;
    no-response) awk 'BEGIN { for (i = 0; i < 300; i++) print i / 60, i % 37, sin(i / 9) }' >saw.txt && pd analyze saw.txt ;;
    no-step) printf 't,x\n0,1\n0.1,1\n0.2,1\n' >still.csv && pd analyze still.csv ;;
    no-target) simulated && pd analyze log.csv ;;
    noisy-log) game noise=0.005 && pd analyze log.csv ;;
    not-critical | sag-grows) robot convert --to-fps 30 ;;
    not-settled) robot step --duration 0.2 ;;
    other-load) game gravity=3 && pd fit log.csv ;;
    over-tolerance) robot error ;;
    physics-rate-too-low) pd stability --engine unity --kp 3000 --kd 110 ;;
    poor-fit) game gust=60 && pd fit log.csv --delay-frames 0 ;;
    repeated-rows) known fit update_rate.csv --engine unity ;;
    repeated-time) game && sed 5p log.csv >twice.csv && pd analyze twice.csv ;;
    rough-fit) game gust=3 && pd fit log.csv --delay-frames 0 --has-lag=false --has-integral=false --trust-config ;;
    shakes) robot step --kd 200 ;;
    shape-assumed) car --box-size auto ;;
    slides) car --mounts '[[1,0,1],[1,0,-1],[-2,0,1],[-2,0,-1]]' ;;
    slow-motion) robot step --fps 20 ;;
    sparse-log) game && awk 'NR % 3 == 1' log.csv >sparse.csv && pd fit sparse.csv ;;
    spin-cap-assumed) robot step --engine unity --loop rotation ;;
    stable-sags) robot error --controller stable ;;
    step-is-a-length) robot step --loop rotation --step 3 ;;
    substepping-harms) pd stability --kp 100 --kd 2 ;;
    substepping-helps) robot stability --engine generic ;;
    substepping-no-effect) pd stability --kp 10 --kd 5 --physics-rate 50 ;;
    suspect-time-unit) game && awk -F , -v OFS=, 'NR > 1 { $1 *= 1000 } 1' log.csv >ms.csv && pd analyze ms.csv ;;
    suspect-units) robot step --units m ;;
    thin-margin) pd tune --max-settling-time 0.03 ;;
    tips-over) pd hover --preset floating-capsule --mounts '[[0,-0.5,0]]' ;;
    too-much-drag) game && pd fit log.csv --damping 12 ;;
    track-is-position) simulated && robot step --track log.csv ;;
    tracks-but-rings) awk 'BEGIN { print "t,x"; for (t = 0; t < 5; t += 0.02) print t "," sin(t) }' >log.csv && pd tune --track log.csv --max-lag 0.002 ;;
    undamped) pd step --kp 100 --kd 0 ;;
    unsafe-frames) printf 'dt\n0.01\n0.01\n0.2\n' >frames.csv && pd step --kp 100 --kd 25 --frame-times frames.csv ;;
    unstable-tilt) car --physics-rate 8 ;;
    esac
}

for_each_finding pdtune
