/* The column reader over every form of log, with options drawn from the input's size. */
#include "fuzz/support.h"
#include "input/columns/columns.h"

enum { TIME, POSITION, YAW };

static const gf_column_spec specs[] = {
    [TIME] = {"time", "times", GF_TIME, "frame", .field = 1, .required = true},
    [POSITION] = {"position", "positions", GF_LENGTH, .stems = GF_POSITION_STEMS, .field = 2,
                  .width = 3, .required = true},
    [YAW] = {"yaw", "headings", GF_ANGLE, GF_YAW_NAMES, .field = 5},
    {0},
};

static gf_read_options options_for(size_t size)
{
    gf_read_options options = gf_automatic_reading;
    options.encoding = size % 17 == 0 ? "cp932" : NULL;
    options.separator = size % 13 == 0 ? "|" : NULL;
    options.header_line = size % 11 == 0 ? (int)(size % 3) : GF_AUTO_INT;
    options.group_by = size % 7 == 0 ? "2=1" : NULL;
    options.time_unit = size % 19 == 0 ? "frames" : NULL;
    options.sample_rate = size % 3 == 0 ? 60 : GF_AUTO;
    options.run = size % 5 == 0 ? 2 : GF_AUTO_INT;
    return options;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_log_type type = {specs, .sparse = size % 23 == 0, .every_frame = size % 2};
    const gf_read_options options = options_for(size);
    gf_ledger ledger = {0};
    const gf_reading reading = {&options, .ledger = &ledger, .data = size ? data : (const void *)"",
                                .size = size};
    const gf_source source = gf_source_via(&reading, "fuzz");
    gf_error error;
    gf_columns *log = gf_columns_open(&source, &(gf_log_request){&type, .length_unit = 1}, &error);
    gf_read read = GF_READ_FAILED;
    int64_t rows = 0;
    for (; log && (read = gf_columns_next(log, &error)) == GF_READ_OK; rows++) {
        double t, position[4] = {0};
        if (gf_columns_seconds(log, &t, &error) &&
            gf_columns_vector(log, POSITION, position, &error))
            REQUIRE(isfinite(t + position[0] + position[1] + position[2]));
        else
            REQUIRE_LOCATED(error);
    }
    if (read == GF_READ_FAILED)
        REQUIRE_LOCATED(error);
    gf_findings *findings = gf_findings_new();
    if (log)
        gf_columns_miss(log, YAW, findings, "nothing");
    gf_columns_close(log, findings);
    REQUIRE(!log || ledger.first->rows == rows);
    gf_findings_free(findings);
    gf_arena_free(&ledger.arena);
    return 0;
}
