/* Recorded frame times: every frame that is read has a length that a simulation can take. */
#include "fuzz/support.h"
#include "input/columns/frame_log.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_frame_log log;
    gf_error error;
    gf_read read =
        gf_frame_log_open(&log, &(gf_source){"fuzz", data, size}, &(gf_frame_columns){0}, &error)
            ? GF_READ_OK
            : GF_READ_FAILED;
    for (double dt = 0; read == GF_READ_OK; read = gf_frame_log_next(&log, &dt, &error))
        REQUIRE(dt >= 0 && dt <= 60);
    if (read == GF_READ_FAILED)
        REQUIRE_LOCATED(error);
    gf_frame_log_close(&log, NULL);
    return 0;
}
