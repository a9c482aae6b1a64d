/* Numbers agree with strtod, and come back from gf_format_exact unchanged. */
#include "fuzz/support.h"

static void require_round_trip(double value)
{
    REQUIRE(!isfinite(value) || strtod(gf_format_exact(value).text, NULL) == value);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_span text = {(const char *)data, size};
    char *copy = strndup(text.data, size);
    double value;
    int64_t integer;
    if (gf_parse_real(text, &value)) {
        REQUIRE(gf_span_has(text, '\xE2') || value == strtod(copy, NULL)); /* but for U+2212 */
        require_round_trip(value);
    }
    if (gf_parse_integer(text, &integer))
        REQUIRE(gf_parse_real(text, &value) && value == (double)integer);
    if (gf_parse_seconds(text, &value))
        REQUIRE(isfinite(value));
    if (size >= sizeof value) {
        memcpy(&value, data, sizeof value);
        require_round_trip(value);
    }
    free(copy);
    return 0;
}
