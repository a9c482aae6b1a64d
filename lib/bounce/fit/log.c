/* Logs of paddle hits. */
#include "bounce/config.h"
#include "bounce/findings.h"
#include "input/records/records.h"
#include "input/text/bytes.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 10000000 };
enum { OFFSET, VX, VY, REQUIRED, VX_IN = REQUIRED, VY_IN, PADDLE_VX, COLUMNS };

static const char *const column_names[COLUMNS] = {
    [OFFSET] = "offset|dx|hit_offset|offset_x",
    [VX] = "vx|vx_out|out_vx",
    [VY] = "vy|vy_out|out_vy",
    [VX_IN] = "vx_in|in_vx|incoming_x|incoming_vx",
    [VY_IN] = "vy_in|in_vy|incoming_y|incoming_vy",
    [PADDLE_VX] = "paddle_vx|paddle_speed|paddle_velocity",
};

typedef GF_ARRAY(gf_bounce_sample) sample_list;

static void find_columns(const gf_records *records, int *columns)
{
    const bool by_position =
        !gf_records_have_names(records) && gf_records_column_count(records) == REQUIRED;
    for (int i = 0; i < COLUMNS; i++)
        columns[i] = by_position && i < REQUIRED ? i : gf_records_find(records, column_names[i]);
}

static bool require_columns(const gf_records *records, int *columns, gf_error *error)
{
    for (int i = 0; i < REQUIRED; i++)
        if (columns[i] < 0 &&
            !gf_records_require(records, NULL, column_names[i], NULL, &columns[i], error))
            return false;
    return true;
}

static bool read_sample(gf_records *records, int *columns, sample_list *samples, gf_error *error)
{
    double value[COLUMNS] = {[VX_IN] = GF_NULL, [VY_IN] = GF_NULL};
    if (!gf_records_has(records, columns[OFFSET])) { /* some other event of the game's log */
        gf_records_skip(records);
        return true;
    }
    if (!require_columns(records, columns, error))
        return false;
    for (int i = 0; i < COLUMNS; i++) {
        if ((i < REQUIRED || gf_records_has(records, columns[i])) &&
            !gf_records_number(records, columns[i], &value[i], error))
            return false;
        if (fabs(value[i]) > GF_BOUNCE_LARGEST)
            return gf_fail_at(error, gf_records_place(records, columns[i]),
                              "%g is too large; the most is %g either way", value[i],
                              GF_BOUNCE_LARGEST);
    }
    if (hypot(value[VX], value[VY]) < GF_BOUNCE_SMALLEST)
        return gf_fail_at(error, gf_records_place(records, columns[VX]),
                          "the ball has no speed; log its velocity just after the hit");
    if (samples->count == MOST_SAMPLES)
        return gf_fail_at(error, gf_records_place(records, -1),
                          "too many hits; the most is %d, and a few hundred will do", MOST_SAMPLES);
    const gf_bounce_sample sample = {
        {value[OFFSET], {value[VX_IN], value[VY_IN]}, value[PADDLE_VX]}, {value[VX], value[VY]}};
    return GF_PUSH(samples, sample) || gf_fail_memory(error);
}

/* A game's log may open with other events, so the columns are sought again as new ones appear. */
static bool read_samples(gf_records *records, sample_list *samples, gf_error *error)
{
    int columns[COLUMNS];
    size_t known = gf_records_column_count(records);
    gf_read read;
    find_columns(records, columns);
    while ((read = gf_records_next(records, error)) == GF_READ_OK) {
        if (gf_records_column_count(records) > known)
            find_columns(records, columns);
        known = gf_records_column_count(records);
        if (!read_sample(records, columns, samples, error))
            return false;
    }
    return read == GF_READ_END && require_columns(records, columns, error);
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

bool gf_bounce_log_read(const gf_source *source, const char *format, gf_findings *findings,
                        gf_bounce_log *log, gf_error *error)
{
    gf_records_form form;
    gf_records *records =
        gf_records_form_named(format, &form, error) ? gf_records_open(source, form, error) : NULL;
    sample_list samples = {0};
    const bool ok = records && read_samples(records, &samples, error);
    if (ok)
        gf_records_findings(records, findings);
    else
        free(samples.items);
    gf_records_close(records);
    *log = ok ? (gf_bounce_log){samples.items, samples.count} : (gf_bounce_log){0};
    orient(*log, gf_source_name(source), findings);
    return ok;
}
