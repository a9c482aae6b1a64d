/* gzip and decoding: whatever comes out is UTF-8, with line feeds only. */
#include "core/text/utf8.h"
#include "fuzz/support.h"
#include "input/text/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_text *text = gf_text_open(&(gf_source){"fuzz", data, size}, &error);
    gf_read read = GF_READ_FAILED;
    for (gf_span line; text && (read = gf_text_line(text, &line, &error)) == GF_READ_OK;) {
        for (uint32_t code; line.size > 0;) {
            const size_t taken = gf_utf8_decode(line, &code);
            REQUIRE(taken > 0 && code != '\0' && code != '\r' && code != '\n');
            line = gf_span_from(line, taken);
        }
    }
    REQUIRE(read != GF_READ_OK);
    if (read == GF_READ_FAILED)
        REQUIRE_LOCATED(error);
    gf_text_close(text);
    return 0;
}
