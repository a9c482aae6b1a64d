/* Showing that a long run is alive: a bar on a terminal, and elsewhere a line now and then. */
#include "cli/session/progress.h"

#include <errno.h>
#include <time.h>

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.1
enum { BAR_WIDTH = 40, REPORTER_STACK = 1 << 18 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void draw_bar(void *context, int64_t done, int64_t total)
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
    fprintf(progress->stream, "\r[%s] %3.0f %%", bar, 100 * fraction);
    progress->drawn = time;
    progress->visible = true;
}

static void note_percent(void *context, int64_t done, int64_t total)
{
    gf_progress *progress = context;
    if (total > 0)
        progress->percent = (int)gf_clamp(100 * (double)done / (double)total, 0, 100);
}

/* On a thread of its own, since not every analysis can say how far it has come. */
static void *print_lines(void *context)
{
    gf_progress *progress = context;
    sem_post(&progress->running);
    for (int line = 1;; line++) {
        const double elapsed = line * progress->interval, due = progress->started + elapsed;
        const struct timespec deadline = {(time_t)due, (long)(1e9 * (due - floor(due)))};
        int waited;
        do
            waited = sem_clockwait(&progress->finished, CLOCK_MONOTONIC, &deadline);
        while (waited != 0 && errno == EINTR);
        if (waited == 0 || errno != ETIMEDOUT)
            return NULL;
        const int percent = progress->percent;
        fprintf(progress->stream, "%s: still running after %g s%s\n", progress->name.text, elapsed,
                percent < 0 ? "" : gf_format_short(", %d %% done", percent).text);
    }
}

void gf_progress_start(gf_progress *progress, gf_run *run)
{
    progress->started = now();
    progress->percent = -1;
    run->progress = progress->as_bar ? draw_bar : note_percent;
    run->progress_context = progress;
    pthread_attr_t small;
    if (progress->as_bar || sem_init(&progress->running, 0, 0) != 0 ||
        sem_init(&progress->finished, 0, 0) != 0 || pthread_attr_init(&small) != 0)
        return;
    pthread_attr_setstacksize(&small, REPORTER_STACK);
    progress->has_reporter =
        pthread_create(&progress->reporter, &small, print_lines, progress) == 0;
    pthread_attr_destroy(&small);
    /* A thread that is still starting may hold the allocator's lock, which a fork would inherit. */
    if (progress->has_reporter)
        sem_wait(&progress->running);
}

void gf_progress_stop(gf_progress *progress)
{
    if (progress->visible)
        fprintf(progress->stream, "\r%*s\r", BAR_WIDTH + 8, "");
    if (progress->has_reporter) {
        sem_post(&progress->finished);
        pthread_join(progress->reporter, NULL);
        sem_destroy(&progress->running);
        sem_destroy(&progress->finished);
    }
    progress->visible = progress->has_reporter = false;
}
