#include "fall/game/board_text.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (int page = 1; page <= 2; page++) {
        gf_error error;
        gf_fall_board_text diagram;
        if (gf_fall_board_text_read(&(gf_source){"fuzz", data, size}, page, &diagram, &error))
            REQUIRE(diagram.width <= GF_FALL_MAX_WIDTH && strlen(diagram.comment) <= size);
        else
            REQUIRE_LOCATED(error);
    }
    return 0;
}
