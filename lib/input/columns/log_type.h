/* What a kind of log holds, declared once: from this come the search for its columns, the
 * conversion of their units, the ROLE_column parameters and the report's account of the file.
 *
 *     static const gf_column_spec columns[] = {
 *         [TIME] = {"time", "times", GF_TIME, .field = 1, .required = true},
 *         [POSITION] = {"position", "positions", GF_LENGTH, .stems = GF_POSITION_STEMS,
 *                       .field = 2, .width = 3, .required = true},
 *         [YAW] = {"yaw", "headings", GF_ANGLE, GF_YAW_NAMES},
 *         {0},
 *     };
 *     const gf_log_type trace_log = {columns}; */
#ifndef GF_INPUT_COLUMNS_LOG_TYPE_H
#define GF_INPUT_COLUMNS_LOG_TYPE_H

#include "core/text/short_text.h"

/* The names that suit every command, so that one game's log does. */
#define GF_TIME_NAMES                                                                             \
    "t|time|timestamp|seconds|elapsed|elapsed_time|game_time|world_time|event_time|time_seconds|" \
    "ts|secs|sec|ms|millis|us|micros|ns|nanos|systime"
#define GF_POSITION_STEMS                                                                   \
    "position|pos|location|loc|p||player|player_position|player_pos|player_location|actor_" \
    "location"
#define GF_YAW_NAMES "yaw|heading|yaw_angle"

/* A value comes in seconds, degrees and the request's unit of length, whatever its column's unit.
 */
typedef enum {
    GF_NUMBER_OF_ANY_UNIT,
    GF_WORDS,
    GF_TIME, /* of the row; a log has at most one, and GF_TIME_NAMES follow its own names */
    GF_DURATION,
    GF_LENGTH,
    GF_SPEED,
    GF_ANGLE,
    GF_ANGULAR_SPEED
} gf_quantity;

typedef struct {
    const char *role;  /* "target", whose parameter is target_column */
    const char *holds; /* "targets", for the help */
    gf_quantity quantity;
    const char *names;      /* of one column: "target|goal" */
    const char *stems;      /* or of a vector's: "pos|" finds pos_x, pos.x, posX or x */
    const char *guesses;    /* names that may mean something else, and are tried last */
    const char *components; /* of that vector; by default "x|y|z" */

    /* Where it is taken to be in a table without a header, from 1, and how many numbers that is. */
    int field, width;

    bool required;
    bool adds_up_to_time;  /* a duration that stands in for the time, where there is none */
    double limit;          /* on the size of a value; by default 1e100 */
    const char *parameter; /* where ROLE_column would clash with that of the command's main log */
} gf_column_spec;

enum { GF_MAX_ROLES = 24 };

typedef struct gf_log_type {
    const gf_column_spec *columns; /* ends with {0} */
    bool sparse;                   /* a row may hold only its first cell, a word */
    bool every_frame;              /* so rows are under a second apart, and a pause ends a run */
    bool keeps_seconds;     /* times that cannot be seconds get a warning, but no other unit */
    bool counts_own_frames; /* rows without times get none from sample_rate */
    bool chooses_own_rows;  /* its reader takes them to gf_columns_timeline, and finishes that */
} gf_log_type;

/* "target_column" */
gf_short_text gf_column_parameter(const gf_column_spec *spec);

/* The role of that quantity, or -1. */
int gf_log_type_role(const gf_log_type *type, gf_quantity quantity);

#endif
