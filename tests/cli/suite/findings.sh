# shellcheck shell=bash
# The findings that any tool can give. Each tool's folder has the same for its own.

provoke() {
    printf '%s\n' dt 0.02 0.02 0.02 >frames.csv
    case $1 in
    baseline-incomplete)
        fallsim timer --json | jq 'del(.results.capped)' >old.json
        fallsim timer --baseline old.json --json
        ;;
    cut-short) printf '{"dt": 0.02}\n{"dt": 0.' | fallsim timer - --json ;;
    doubtful-column) printf '%s\n' '0 5000' '0.1 5000' | toy trace - --json ;;
    dropped-rows) printf '%s\n' 't=0 x=1 y=1' 'x=2 y=2' 't=0.1 x=1 y=1' | toy trace - --json ;;
    member-fails)
        printf '%s\n' t,x 0,1 >a.csv
        printf '%s\n' t,x 0,9 >b.csv
        toy pool a.csv b.csv --check 'mean_x>2' --json
        ;;
    missing-column) printf '%s\n' t,x,facing 0,1,90 | toy trace - --json ;;
    not-utf8) printf 'dt (\xB5s)\n16000\n' | fallsim timer - --json ;;
    several-runs) printf '%s\n' t,x 0,1 0.5,1 0,1 >runs.csv && toy trace runs.csv --json ;;
    suspect-time-unit) printf '%s\n' t,x 0,1 16,1 | toy trace - --json ;;
    unknown-unit) printf '%s\n' 't,x (cubits)' 0,1 | toy trace - --json ;;
    invalid-combination) bouncecalc play --games 1 --vary paddle_width=1.6,30 --json ;;
    missing-font)
        cp frames.csv $'\xF4\x8F\xBF\xB0.csv' # a private-use character, which no font has
        fallsim timer ./*.csv --interval 0.02 --plot plot.png --json
        ;;
    mixed-units) pdtune step --kp 9 --kd 6 --vary engine=unreal,unity --json ;;
    no-rows-match) fallsim timer --vary fps=30,60 --where 'fps>90' --json ;;
    nothing-saved) pdtune tune --max-settling-time 0.001 --force-limit 1 --save gains.json --json ;;
    plot-abridged)
        for i in {1..12}; do cp frames.csv "$i.csv"; done
        fallsim timer ./*.csv --interval 0.02 --plot plot.svg --json
        ;;
    skipped-lines) printf '%s\n' '# A title' 'dt,x' 0.02,1 0.02,1 | fallsim timer - --json ;;
    unit-assumed) printf '%s\n' dt 16 17 | fallsim timer - --json ;;
    unused-parameter) fallsim timer --width 8 --json ;;
    esac
}
for_each_finding fallsim all

the_man_page_has_every_finding() {
    "$1" --man | sed 's/\\[&%]//g; s/\\-/-/g' >page
    for code in $("$1" findings --format jsonl | jq -r .code); do grep -qx -- "$code" page; done
}
for_each_tool the_man_page_has_every_finding
