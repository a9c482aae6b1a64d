# shellcheck shell=bash
# The column reader and its options, through the toy tool, which prints what it read in seconds,
# metres and degrees.

lines() { printf '%s\n' "$@"; }

# reads_the_path FILE [OPTION...]: it holds (1, 2, 3) at 0 s, and (4, 5, 6) at 0.02 s.
reads_the_path() {
    run toy trace "$@" --json
    holds '.results.rows | map([.x, .y, .z]) == [[1, 2, 3], [4, 5, 6]]'
    holds '.results.rows | .[1].t - .[0].t | near(0.02; 1e-6)'
}

test_what_engines_print_is_read() {
    local first second
    while IFS='#' read -r first second; do
        lines 'Engine started: v4' "$first" 'Some.Class:Method (object)' "$second" >game.log
        reads_the_path game.log
    done <<'LOGS'
Time: 0 Location: X=1 Y=2 Z=3 Target: X=7 Y=8 Z=9#Time: 0.02 Location: X=4 Y=5 Z=6 Target: X=7 Y=8 Z=9
t=0 Target: X=7 Y=8 Z=9 Pos: X=1 Y=2 Z=3#t=0.02 Target: X=7 Y=8 Z=9 Pos: X=4 Y=5 Z=6
Delta Time: 1 Game Time: 0 Target Position: (7, 8, 9) Current Position: (1, 2, 3)#Delta Time: 1 Game Time: 0.02 Target Position: (7, 8, 9) Current Position: (4, 5, 6)
LogTemp: Warning: Target Pos: (7, 8, 9) Pos: (1, 2, 3) Time (ms): 0#LogTemp: Warning: Target Pos: (7, 8, 9) Pos: (4, 5, 6) Time (ms): 20
Down: x=1 y=2 z=3 t=0#Move: x=4 y=5 z=6 t=0.02
t=0 Hand: X=1 Y=2 Z=3 Grip: X=7 Y=8 Z=9#t=0.02 Hand: X=4 Y=5 Z=6 Grip: X=7 Y=8 Z=9
t=0, x[0]=1, y[0]=2, z[0]=3, x[1]=7#t=0.02, x[0]=4, y[0]=5, z[0]=6, x[1]=7
t=0 pos[0]=1 pos[1]=2 pos[2]=3#t=0.02 pos[0]=4 pos[1]=5 pos[2]=6
0 (1, 2, 3) (7, 8, 9)#0.02 (4, 5, 6) (7, 8, 9)
(1, 2, 3) | (7, 8, 9) | 0#(4, 5, 6) | (7, 8, 9) | 0.02
[2026.03.02-09.15.59:990][999]LogTemp: X=1 Y=2 Z=3#[2026.03.02-09.16.00:010][  0]LogTemp: X=4 Y=5 Z=6
01-31 12:00:00.123  812  840 I Unity   : (1, 2, 3)#01-31 12:00:00.143  812  840 I Unity   : (4, 5, 6)
ｔ＝０　ｘ＝１　ｙ＝２　ｚ＝３#ｔ＝０．０２　ｘ＝４　ｙ＝５　ｚ＝６
Time 0 Position (1, 2, 3)#Time 0.02 Position (4, 5, 6)
t = 0 pos = Vector3(1, 2, 3)#t = 0.02 pos = Vector3(4, 5, 6)
0.00 X=1 Y=2 Z=3#0.02 X=4 Y=5 Z=6
[0.00] pos=(1, 2, 3)#[0.02] pos=(4, 5, 6)
0.00: (1, 2, 3)#0.02: (4, 5, 6)
0.0(1, 2, 3)#0.02(4, 5, 6)
[2026.03.02-09.15.10:000][  0]LogTemp: Warning: 1.00, X=1 Y=2 Z=3#[2026.03.02-09.15.10:090][  1]LogTemp: Warning: 1.02, X=4 Y=5 Z=6
LOGS
}

test_one_labelled_number_takes_the_time_of_its_prefix() {
    printf '[2026.03.02-09.15.10:%s][  0]LogTemp: Height: %s\n' 000 1.5 016 1.75 >game.log
    run toy trace game.log --position-column height --json
    holds '.results.rows | map([.t, .x]) == [[0, 1.5], [0.016, 1.75]]'
}

test_tables_as_people_write_them_are_read() {
    local rows
    while IFS='#' read -ra rows; do
        lines "${rows[@]}" >table.csv
        reads_the_path table.csv
    done <<'TABLES'
millis,x (cm),y,z#0,100,200,300#20,400,500,600
game_time,pos#0,"(1, 2, 3)"#0.02,"(4, 5, 6)"
elapsed,pos#0,(1, 2, 3)#0.02,(4, 5, 6)
t pos target#0 (1, 2, 3) (7, 8, 9)#0.02 (4, 5, 6) (7, 8, 9)
t;Location (mm)#0;X=1000 Y=2000 Z=3000#0.02;X=4000 Y=5000 Z=6000
ts,pos[0],pos[1],pos[2]#0,1,2,3#ts,pos[0],pos[1],pos[2]#0.02,4,5,6
time（ms）,x,y,z#0,1,2,3#２０,４,５,６
t,x,y,z#2026-03-29T01:59:59.990+01:00,1,2,3#2026-03-29T03:00:00.010+02:00,4,5,6
TABLES
}

test_a_rotator_gives_the_yaw() {
    for rotation in 'Rotation=P=0 Y=90 R=0' 'Rot: P=0 Y=90 R=0' 'P=0 Y=90 R=0' 'yaw (rad)=1.5707963267949'; do
        lines "t=0 X=1 Y=2 Z=3 $rotation" "t=0.02 X=4 Y=5 Z=6 $rotation" >game.log
        reads_the_path game.log
        holds '.results.rows[].yaw_deg | near(90; 1e-9)'
    done
}

test_the_report_says_what_was_read() {
    lines '# A run' 'when,x (cm),y (cm),z (cm),yaw,fuel' 0,100,200,300,0,9 20,400,500,600,0,9 >log.csv
    reads_the_path log.csv --time-column when --time-unit ms
    holds '.inputs == [{file: "log.csv", format: "csv", rows: 2, skipped_rows: 1, unused_columns: ["fuel"],
        columns: {time: {name: "when", unit: "ms", how: "given"}, yaw: {name: "yaw", unit: "deg", how: "named"},
            position: {name: "x (cm), y (cm), z (cm)", unit: "cm", how: "named"}}}]'
    for format in text markdown; do
        run toy trace log.csv --time-column 1 --time-unit ms --format "$format" --report page.html
        says 'time from when in ms'
        grep -q 'Not used: fuel' page.html
    done
    lines '0 1 2 3' '0.02 4 5 6' >bare.txt
    run toy trace bare.txt --format csv
    complains 'time from column 1 (guessed) in s; position from columns 2, 3, 4'
}

test_options_override_each_guess() {
    lines 'a:b:c:d' '9:9:9:9' 'when:q:r:s' '0:3:2:1' '0.02:6:5:4' >odd.txt
    reads_the_path odd.txt --separator : --header-line 3 --time-column when --position-column s,r,q
    lines 't=0 Hand: X=7 Y=8 Z=9 Grip: X=1 Y=2 Z=3' 't=0.02 Hand: X=7 Y=8 Z=9 Grip: X=4 Y=5 Z=6' >two.log
    reads_the_path two.log --position-column grip
    lines '(1, 2, 3)' '(4, 5, 6)' >bare.log
    refuses --sample-rate toy trace bare.log
    reads_the_path bare.log --sample-rate 50
    lines '[2026.03.02-09.15.10:000][999]X=1 Y=2 Z=3' '[2026.03.02-09.15.10:090][  1]X=4 Y=5 Z=6' >frames.log
    reads_the_path frames.log --time-unit frames --sample-rate 100
    lines frame,x,y,z 5,1,2,3 7,4,5,6 >numbered.csv
    reads_the_path numbered.csv --sample-rate 100
    refuses 'separator cannot be' toy trace odd.txt --separator colon
}

test_each_remedy_settles_its_warning() {
    local rows remedy
    while IFS='#' read -ra rows; do
        lines "${rows[@]}" >log.txt
        exits 1 toy trace log.txt --strict --json
        remedy=$(jq -r '.findings[0].remedy' out | grep -oP -- '--[a-z-]+ \w+' | head -n 1)
        # shellcheck disable=SC2086 # a flag and its value
        run toy trace log.txt --strict $remedy
    done <<'LOGS'
t,x#0,1#16,1#33,1
t,x,facing#0,1,90
LOGS
}

test_an_encoding_can_be_named() {
    lines '時間,x,y,z' 0,1,2,3 0.02,4,5,6 | iconv -t cp932 >log.csv
    reads_the_path log.csv --encoding cp932 --time-column 時間
    refuses --encoding toy trace log.csv --time-column 時間
    echo '{"label": "表"}' | iconv -t cp932 >config.json
    refuses --encoding toy curve -c config.json
    run toy curve -c config.json --encoding cp932 --json
    holds '.settings.label == "表"'
    refuses 'not ascii text' toy trace log.csv --encoding ascii
    refuses 'iconv -l' toy trace log.csv --encoding klingon
}

test_runs_and_groups_count_as_files() {
    { echo t,id,x && for run in 1 2; do for t in 0 0.25 0.5 0.75; do lines "$t,a,$run" "$t,b,1$run"; done; done; } >log.csv
    run toy trace log.csv --json
    holds '.results.per_file | map([.file, .mean_x]) == [["log.csv, run 1", 6], ["log.csv, run 2", 7]]'
    run toy trace log.csv --group-by id --format csv
    says '"log.csv, id=b, run 2",0.75,12'
    run toy trace log.csv --group-by id=b --run 2 --from 0.25 --until 500ms --json
    holds '.results.rows | map([.t, .x]) == [[0.25, 12], [0.5, 12]]'
    run toy pool log.csv --group-by id --vary gain=1,2 --check-each 'samples==4' --json
    holds '.checks[0].tested == 8 and (.inputs | length) == 4'
    run toy trace log.csv --vary run=1,2 --json
    holds '.results.rows | map(.mean_x) == [6, 7]'
    run toy trace log.csv --shard 2/2 --json
    holds '.results.mean_x == 7'

    refuses 'no run 3' toy trace log.csv --run 3
    refuses 'no row lies between --from and --until' toy trace log.csv --from 9
    refuses "no row has 'c'" toy trace log.csv --group-by id=c
    refuses '--run 1' toy trace - <log.csv
    run toy trace - --run 1 <log.csv
}

test_a_row_that_looks_like_data_is_not_passed_over() {
    lines t,x 0,1 '0.1 2' 0.2,3 >log.csv
    refuses 'log.csv:3:1: ' toy trace log.csv
    lines t,x 0,1 '' t,y 0.2,3 >log.csv
    refuses 'log.csv:4: a second header' toy trace log.csv
    lines t,xy 0.0,1.5,1.5 0.1,1.5,1.5 >log.csv
    refuses 'header names only 2' toy trace log.csv
    lines 'LogTemp: Warning: 0.0,1' 'LogTemp: Display: 0.1,2' 'LogTemp: Warning: 0.2,3' >game.log
    run toy trace game.log --json
    holds 'has_finding("dropped-rows")'
    lines 'Spawned at x=1 y=1' 't=0 x=1 y=1' 't=0.1 x=1 y=1' >game.log
    run toy trace game.log --strict
}
