/* Logs of paddle hits. */
#ifndef GF_BOUNCE_FIT_LOG_H
#define GF_BOUNCE_FIT_LOG_H

#include "input/columns/log_type.h"

#include <gamefeel/bounce.h>

extern const gf_log_type gf_bounce_hit_log;

/* As gf_bounce_log_read, pooling several logs or runs of one game. */
bool gf_bounce_logs_read(const gf_source *sources, size_t count, const char *format,
                         gf_findings *findings, gf_bounce_log *log, gf_error *error);

#endif
