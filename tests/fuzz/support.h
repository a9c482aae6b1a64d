/* What the fuzz targets of the shared parsers have in common. */
#ifndef GF_TESTS_FUZZ_SUPPORT_H
#define GF_TESTS_FUZZ_SUPPORT_H

#include "cli/settings/settings.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                                          \
    do {                                                                            \
        if (!(condition)) {                                                         \
            fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition); \
            abort();                                                                \
        }                                                                           \
    } while (0)

/* An error must name the file, and blame the input. */
#define REQUIRE_LOCATED(error) \
    REQUIRE((error).fault == GF_BAD_INPUT && strncmp((error).message, "fuzz:", 5) == 0)

/* A tool with one command, `curve`, and a parameter of every type. */
extern const gf_tool toy_tool;

/* Adds each line of the input to `lines`, as a string that lives in `arena`. */
void split_lines(const uint8_t *data, size_t size, gf_arena *arena, gf_texts *lines);

#endif
