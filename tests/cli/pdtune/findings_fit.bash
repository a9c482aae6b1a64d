# shellcheck shell=bash

known() { pd "$1" "$DATA/pdtune/logs/$2.gz" "${@:3}"; }

provoke_fit() {
    case $1 in
    delay-uncertain | gains-uncertain | rows-excluded) known fit takeoff.csv --engine unity ;;
    logs-differ) known fit push_only_drop.csv "$DATA/pdtune/logs/two_runs.log.gz" --engine unity ;;
    long-log) game frames=100100 && pd fit log.csv --delay-frames 0 ;;
    methods-disagree)
        game && awk -F , 'NR == 1 { print $0 ",force"; next } {
            print $0 "," 40 * ($3 - $2) - 9 * ($2 - x) * 60 + 0.15 * sin(NR * NR); x = $2
        }' log.csv >forces.csv && pd fit forces.csv --gravity 12 --has-integral=false --has-lag=false --trust-config
        ;;
    no-response) awk 'BEGIN { for (i = 0; i < 300; i++) print i / 60, i % 37, sin(i / 9) }' >saw.txt && pd analyze saw.txt ;;
    rough-fit) game gust=3 && pd fit log.csv --delay-frames 0 --has-lag=false --has-integral=false --trust-config ;;
    repeated-rows) known fit update_rate.csv --engine unity ;;
    esac
}
