/* From a command's settings to its logs. */
#ifndef GESTUREREPLAY_LOGS_H
#define GESTUREREPLAY_LOGS_H

#include "gesture/read/touch_columns.h"
#include "tool.h"

#define READING GF_SECTION(LOG)
#define SCALE_ESSENTIALS "dpi|units_per_dp|y_up"

gf_gesture_log_config log_config_of(const gf_call *call);
void report_resolved(gf_call *call, double units_per_dp);
bool load_corpus(gf_call *call, gf_gesture_corpus *corpus, gf_error *error);

#endif
