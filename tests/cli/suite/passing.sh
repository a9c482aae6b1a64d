# shellcheck shell=bash
# Nothing passes by default, and no run costs the user a file.

test_verify_fails_where_a_combination_cannot_be_run() {
    exits 1 toy verify --vary height=2,4 --junit cases.xml
    grep -q 'name="invalid-combination"' cases.xml
    grep -q 'failures="1"' cases.xml
}

test_a_pooled_check_names_the_member_that_it_hides() {
    printf '%s\n' t,x 0,1 >low.csv
    printf '%s\n' t,x 0,9 >high.csv
    for grid in seed=1 gain=1,2; do
        local options=(--vary "$grid")
        [[ $grid == gain* ]] || options=()
        run toy pool low.csv high.csv "${options[@]}" --check 'mean_x>2' --check 'samples==2' --json
        holds '.findings | length > 0 and all(.code == "member-fails" and (.member | endswith("low.csv")))'
        exits 1 toy pool low.csv high.csv "${options[@]}" --check-each 'mean_x>2' --json
        holds '.checks[0] | .value == 1 and (.at | endswith("low.csv"))'
        run toy pool low.csv high.csv "${options[@]}" --check-each 'mean_x>0' --check-each 'samples==1'
        exits 1 toy trace low.csv high.csv "${options[@]}" --check-each 'mean_x>2'
    done
    exits 1 toy box --vary width=2:300:299 --check-each 'area>4'
    run toy box --vary width=2:300:299 --where 'width>2' --check-each 'area>4'
}

test_a_lower_bound_passes_no_upper_limit() {
    printf '%s\n' t,x 0,1 0.1,99 >log.csv
    run toy trace log.csv --limit 5 --check 'mean_x>=3'
    says '>= 3'
    for check in 'mean_x<10' 'mean_x==3' 'mean_x!=4'; do
        exits 1 toy trace log.csv --limit 5 --check "$check"
        says 'mean_x is at least 3'
    done
    exits 1 toy trace log.csv --vary limit=5,100 --check 'mean_x<60'
    says '1 of 2 fail'
}

test_outputs_are_compared_as_files() {
    mkdir folder && ln -s folder link
    refuses 'reads or writes it already' toy curve --junit ./folder/a.xml -o link/a.xml
    printf '%s\n' t,x 0,1 >log.csv
    # shellcheck disable=SC2094 # which is the point
    refuses 'reads or writes it already' toy trace - -o log.csv <log.csv
    echo '{"gain": 3}' >config.json
    refuses 'reads or writes it already' toy events log.csv -c config.json --save config.json
    run toy curve -c config.json --count 2 --save config.json
    jq -e '.gain == 3 and .count == 2' config.json
}

test_a_failed_run_leaves_no_green_junit_file() {
    for mistake in --wdith=3 --width=1 --config=absent.json; do
        run toy verify --junit cases.xml
        exits 2 toy verify "$mistake" --junit cases.xml
        grep -q 'errors="1"' cases.xml
        xmllint --noout cases.xml
    done
    echo 'not ours' >notes.txt
    exits 2 toy verify --width 1 --junit notes.txt
    grep -qx 'not ours' notes.txt
}
