/* What is shown only to a person at a terminal: colour and progress. */
#include "cli/session/session.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.1
enum { BAR_WIDTH = 40 };

static bool is_capable_terminal(FILE *stream)
{
    const char *terminal = getenv("TERM");
    return stream && isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool gf_wants_colour(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    return is_capable_terminal(stream) && !(refusal && *refusal);
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void draw(void *context, int64_t done, int64_t total)
{
    gf_progress *progress = context;
    const double time = now();
    if (time - progress->started < QUIET_SECONDS || time - progress->drawn < REDRAW_SECONDS ||
        total <= 0)
        return;
    const double fraction = gf_clamp((double)done / (double)total, 0, 1);
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(fraction * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, "\r[%s] %3.0f %%", bar, 100 * fraction);
    progress->drawn = time;
    progress->visible = true;
}

void gf_progress_attach(gf_progress *progress, gf_run *run)
{
    if (!is_capable_terminal(stderr))
        return;
    progress->started = now();
    run->progress = draw;
    run->progress_context = progress;
}

void gf_progress_clear(gf_progress *progress)
{
    if (progress->visible)
        fprintf(stderr, "\r%*s\r", BAR_WIDTH + 8, "");
    progress->visible = false;
}
