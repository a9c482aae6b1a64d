/* Logs of paddle hits. */
#include "bounce/fit/log.h"
#include "bounce/config.h"
#include "bounce/findings.h"
#include "input/columns/columns.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 10000000 };
enum { OFFSET, VX, VY, VX_IN, VY_IN, PADDLE_VX, ROLES };

#define LIMIT .limit = GF_BOUNCE_LARGEST

static const gf_column_spec columns[] = {
    [OFFSET] = {"offset", "the ball's offsets from the paddle's centre", GF_LENGTH,
                "offset|dx|hit_offset|offset_x", .field = 1, .required = true, LIMIT},
    [VX] = {"vx", "the ball's vx after each hit", GF_SPEED,
            "vx|vx_out|out_vx|velocity_x|vel_x|ball_vx", .field = 2, .required = true, LIMIT},
    [VY] = {"vy", "the ball's vy after each hit", GF_SPEED,
            "vy|vy_out|out_vy|velocity_y|vel_y|ball_vy", .field = 3, .required = true, LIMIT},
    [VX_IN] = {"vx_in", "the ball's vx before each hit", GF_SPEED,
               "vx_in|in_vx|incoming_x|incoming_vx", LIMIT},
    [VY_IN] = {"vy_in", "the ball's vy before each hit", GF_SPEED,
               "vy_in|in_vy|incoming_y|incoming_vy", LIMIT},
    [PADDLE_VX] = {"paddle_vx", "the paddle's velocities", GF_SPEED,
                   "paddle_vx|paddle_speed|paddle_velocity", LIMIT},
    [ROLES] = {"time", "times", GF_TIME}, /* only to choose rows by */
    {0},
};

const gf_log_type gf_bounce_hit_log = {columns};

typedef GF_ARRAY(gf_bounce_sample) sample_list;

static bool read_sample(gf_columns *log, sample_list *samples, gf_error *error)
{
    double value[ROLES] = {[VX_IN] = GF_NULL, [VY_IN] = GF_NULL};
    if (gf_columns_is_other_event(log, OFFSET)) {
        gf_columns_skip(log);
        return true;
    }
    for (int role = 0; role < ROLES; role++)
        if ((columns[role].required || gf_columns_has(log, role)) &&
            !gf_columns_number(log, role, &value[role], error))
            return false;
    if (hypot(value[VX], value[VY]) < GF_BOUNCE_SMALLEST)
        return gf_fail_at(error, gf_columns_place(log, VX),
                          "the ball has no speed; log its velocity just after the hit");
    if (samples->count == MOST_SAMPLES)
        return gf_fail_at(error, gf_columns_place(log, -1),
                          "too many hits; the most is %d, and a few hundred will do", MOST_SAMPLES);
    const gf_bounce_sample sample = {
        {value[OFFSET], {value[VX_IN], value[VY_IN]}, value[PADDLE_VX]}, {value[VX], value[VY]}};
    return GF_PUSH(samples, sample) || gf_fail_memory(error);
}

static bool read_samples(gf_columns *log, sample_list *samples, gf_error *error)
{
    gf_read read;
    while ((read = gf_columns_next(log, error)) == GF_READ_OK)
        if (!read_sample(log, samples, error))
            return false;
    return read == GF_READ_END;
}

/* A ball leaves the paddle one way, so a guessed vy that goes both ways is something else. */
static void check_columns(const gf_columns *log, const sample_list *samples, size_t first,
                          gf_findings *findings)
{
    size_t upward = 0, downward = 0;
    for (size_t i = first; i < samples->count; i++) {
        upward += samples->items[i].outgoing.y > 0;
        downward += samples->items[i].outgoing.y < 0;
    }
    if (10 * gf_min_size(upward, downward) > samples->count - first)
        gf_columns_doubt(log, VY, findings, "the ball then leaves the paddle both up and down");
    if (gf_columns_found(log, VX_IN) != gf_columns_found(log, VY_IN))
        gf_columns_miss(log, gf_columns_found(log, VX_IN) ? VY_IN : VX_IN, findings,
                        "the incoming ball is not known");
}

/* Brings the log to our axes: y up, and offsets positive where the ball is sent right. */
static void orient(gf_bounce_log log, const char *name, gf_findings *findings)
{
    size_t downward = 0, contrary = 0, agreeing = 0;
    for (size_t i = 0; i < log.count; i++) {
        const gf_bounce_sample *sample = &log.samples[i];
        downward += sample->outgoing.y < 0;
        contrary += sample->outgoing.x * sample->impact.offset < 0;
        agreeing += sample->outgoing.x * sample->impact.offset > 0;
    }
    const bool y_down = 2 * downward > log.count, reversed = contrary > 3 + 9 * agreeing;
    for (size_t i = 0; i < log.count; i++) {
        log.samples[i].outgoing.y *= y_down ? -1 : 1;
        log.samples[i].impact.offset *= reversed ? -1 : 1;
    }
    if (y_down)
        gf_findings_add(findings, GF_BOUNCE_FINDING(Y_DOWN), NULL,
                        "In %s vy is negative, so y is taken to point down the screen.", name);
    if (reversed)
        gf_findings_add(
            findings, GF_BOUNCE_FINDING(OFFSET_REVERSED), NULL,
            "In %s a positive offset sends the ball left, so it is taken as paddle minus ball.",
            name);
}

/* Hits come some seconds apart. */
static double guess_time_unit(void *context, double step)
{
    (void)context;
    return step > 100 ? 1e-3 : 1;
}

static bool add_log(const gf_source *source, const char *format, gf_findings *findings,
                    sample_list *samples, gf_error *error)
{
    const gf_log_request request = {&gf_bounce_hit_log, format, .guess_time_unit = guess_time_unit};
    gf_columns *log = gf_columns_open(source, &request, error);
    const size_t first = samples->count;
    const bool ok = log && read_samples(log, samples, error);
    if (ok)
        check_columns(log, samples, first, findings);
    gf_columns_close(log, findings);
    return ok;
}

bool gf_bounce_logs_read(const gf_source *sources, size_t count, const char *format,
                         gf_findings *findings, gf_bounce_log *log, gf_error *error)
{
    sample_list samples = {0};
    *log = (gf_bounce_log){0};
    for (size_t i = 0; i < count; i++)
        if (!add_log(&sources[i], format, findings, &samples, error)) {
            free(samples.items);
            return false;
        }
    *log = (gf_bounce_log){samples.items, samples.count};
    orient(*log, gf_source_name(sources), findings);
    return true;
}

bool gf_bounce_log_read(const gf_source *source, const char *format, gf_findings *findings,
                        gf_bounce_log *log, gf_error *error)
{
    return gf_bounce_logs_read(source, 1, format, findings, log, error);
}
