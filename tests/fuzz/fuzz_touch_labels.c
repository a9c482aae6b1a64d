/* Files of gesture labels: spans of time, or an error that names the file. */
#include "fuzz/support.h"
#include "gesture/tune/labels.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_gesture_label_file file = {0};
    gf_arena arena = {0};
    gf_error error;
    if (!gf_gesture_read_labels(&(gf_source){"fuzz", data, size}, &file, &arena, NULL, &error))
        REQUIRE_LOCATED(error);
    for (size_t i = 0; i < file.rows.count; i++)
        REQUIRE(file.rows.items[i].label.start <= file.rows.items[i].label.t);
    free(file.rows.items);
    gf_arena_free(&arena);
    return 0;
}
