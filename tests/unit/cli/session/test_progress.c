#include "cli/session/progress.h"
#include "unit/harness.h"

#include <unistd.h>

/* It waits for the lines, so it holds however slow the machine is. */
TEST(off_a_terminal_a_long_run_prints_a_line_in_each_interval)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    FILE *lines = fdopen(ends[0], "r");
    gf_progress progress = {fdopen(ends[1], "w"), false, {"toy curve"}, 0.01};
    setvbuf(progress.stream, NULL, _IOLBF, 0);
    gf_run run = {0};
    gf_progress_start(&progress, &run);
    char line[100];
    ck_assert_str_eq(fgets(line, sizeof line, lines), "toy curve: still running after 0.01 s\n");
    run.progress(run.progress_context, 1, 4);
    while (!strstr(fgets(line, sizeof line, lines), ", 25 % done"))
        continue;
    gf_progress_stop(&progress);
    fclose(progress.stream);
    fclose(lines);
}

TEST(a_short_run_prints_nothing)
{
    gf_progress progress = {tmpfile(), false, {"toy curve"}, 3600};
    gf_run run = {0};
    gf_progress_start(&progress, &run);
    gf_progress_stop(&progress);
    ck_assert_int_eq(ftell(progress.stream), 0);
    fclose(progress.stream);
}
