#include "fall/game/picture.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (int page = 1; page <= 2; page++) {
        gf_error error;
        gf_fall_picture picture;
        if (gf_fall_picture_read(&(gf_source){"fuzz", data, size}, page, &picture, &error))
            REQUIRE(picture.width <= GF_FALL_MAX_WIDTH && strlen(picture.comment) <= size);
        else
            REQUIRE_LOCATED(error);
    }
    return 0;
}
