# shellcheck shell=bash
# scripts/check-layers.sh, which `make lint` runs on the real tree, on made-up ones.

# tree_with FILE LINE
tree_with() {
    rm -rf lib cmd obj
    mkdir -p lib/{core,input,report,cli,ball,rope} cmd/tool {.,obj}/"$(dirname "$1")"
    printf '%s\n' '# Lowest first' '.: Settings' 'model: A' 'fit plot: B' >lib/ball/layers.txt
    echo "$2" >"$1"
}

test_includes_point_one_way() {
    while read -r status file header; do
        tree_with "$file" "#include $header"
        exits "$status" "$ROOT/scripts/check-layers.sh"
    done <<'CASES'
0 lib/ball/a.c "input/text.h"
0 lib/ball/a.c <gamefeel/ball.h>
0 lib/cli/a.c "report/model.h"
0 cmd/tool/a.c "ball/path.h"
1 lib/core/a.h "input/text.h"
1 lib/ball/a.c "report/report.h"
1 lib/ball/a.c "rope/knot.h"
1 lib/ball/a.c <gamefeel/rope.h>
1 lib/ball/a.c "../cli/cli.h"
1 lib/report/a.c "cli/cli.h"
1 lib/cli/a.c "ball/path.h"
1 cmd/tool/a.c "cli/session.h"
0 lib/ball/fit/a.c "ball/model/body.h"
0 lib/ball/fit/a.c "ball/plot/b.h"
0 lib/ball/model/a.c "ball/config.h"
1 lib/ball/model/a.c "ball/fit/solve.h"
1 lib/ball/a.c "ball/model/body.h"
1 lib/ball/model/a.c "report/report.h"
1 lib/ball/model/a.c "rope/model/knot.h"
1 lib/ball/unlisted/a.c "core/basics.h"
1 cmd/tool/part/a.c "cli/session/session.h"
CASES
}

test_a_crowded_folder_is_refused() {
    tree_with lib/ball/model/a.c ''
    touch lib/ball/model/{1..24}.c
    exits 1 "$ROOT/scripts/check-layers.sh"
    complains 'lib/ball/model: has 25 files'
}

test_a_mechanic_does_not_print_or_keep_state() {
    while IFS='|' read -r complaint code; do
        tree_with lib/ball/model/a.c "$code"
        cc -w -c lib/ball/model/a.c -o obj/lib/ball/model/a.o
        exits "$((${#complaint} > 0))" "$ROOT/scripts/check-layers.sh" obj
        [[ ! $complaint ]] || complains "$complaint"
    done <<'CASES'
|const char *const gf_names[] = {"a"};
may not use puts|int puts(const char *); void gf_f(void) { puts("a"); }
keeps state in calls|static int calls; int gf_f(void) { return calls++; }
lacks the prefix|void helper(void) {}
CASES
}
