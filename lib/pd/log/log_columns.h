/* Finding the columns of a trace by their usual names. */
#ifndef GF_PD_LOG_LOG_COLUMNS_H
#define GF_PD_LOG_LOG_COLUMNS_H

#include "input/records/records.h"
#include "pd/log/log.h"

#define GF_PD_TIME_NAMES \
    "t|time|timestamp|seconds|elapsed|elapsed_time|game_time|world_time|secs|sec"
#define GF_PD_ROTATION_STEMS "q|rotation|rot|quat"
#define GF_PD_POSITION_STEMS "position|pos|location|loc|p|"

/* A quantity's columns: one in [0], or x, y, z (and w); -1 where there is none. */
typedef struct {
    int at[4];
    int count;
    bool along_main; /* one column beside three positions: it is of the axis that moves most */
} gf_pd_columns;

/* Those named by a stem and an axis: "pos|" finds pos_x, pos.x, posX or x. */
gf_pd_columns gf_pd_find_components(const gf_records *records, const char *stems, const char *axes);

/* Reads those that there are into `values`, and leaves the rest. */
bool gf_pd_read_components(const gf_records *records, const gf_pd_columns *columns, double *values,
                           gf_error *error);

/* Likewise for a quaternion, which is made of unit length. */
bool gf_pd_read_rotation(const gf_records *records, const gf_pd_columns *columns, gf_quat *rotation,
                         gf_error *error);

#endif
