/* Tables, keyed lines and JSON logs: every cell gives a finite number or a located error. */
#include "fuzz/support.h"
#include "input/records/records.h"

static void read_cells(const gf_records *records)
{
    for (int column = 0; column < (int)gf_min_size(gf_records_column_count(records), 8); column++) {
        gf_error error;
        double seconds;
        if (gf_records_seconds(records, column, 1, &seconds, &error))
            REQUIRE(isfinite(seconds) && gf_records_has(records, column));
        else
            REQUIRE_LOCATED(error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    int column;
    const gf_records_form form = size % 8 < 3 ? (gf_records_form)(size % 8) : GF_RECORDS_DETECT;
    gf_records *records = gf_records_open(&(gf_source){"fuzz", data, size}, form, &error);
    if (records && !gf_records_require(records, NULL, "t|x", "--column", &column, &error))
        REQUIRE_LOCATED(error);
    gf_read read = GF_READ_FAILED;
    while (records && (read = gf_records_next(records, &error)) == GF_READ_OK)
        read_cells(records);
    if (read == GF_READ_FAILED)
        REQUIRE_LOCATED(error);
    gf_records_close(records);
    return 0;
}
