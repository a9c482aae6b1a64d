/* The columns of a log of paddle hits, for a command to declare. */
#ifndef GF_BOUNCE_FIT_LOG_H
#define GF_BOUNCE_FIT_LOG_H

#include "input/columns/log_type.h"

extern const gf_log_type gf_bounce_hit_log;

#endif
