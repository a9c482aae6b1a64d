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
