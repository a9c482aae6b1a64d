#ifndef GF_CLI_SESSION_PROGRESS_H
#define GF_CLI_SESSION_PROGRESS_H

#include "core/text/short_text.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>

/* Fill in the first four. */
typedef struct {
    FILE *stream;
    bool as_bar;
    gf_short_text name; /* "pdtune fit" */
    double interval;    /* between lines, in seconds */

    double started, drawn;
    bool visible, has_reporter;
    _Atomic int percent; /* -1 until the analysis says */
    pthread_t reporter;
    sem_t running, finished;
} gf_progress;

/* Sets the run's callback. */
void gf_progress_start(gf_progress *progress, gf_run *run);
/* Also for one that was never started. */
void gf_progress_stop(gf_progress *progress);

#endif
