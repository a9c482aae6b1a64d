/* Reading a whole log into one string, so that a test can state what it expects on one line. */
#ifndef GF_TESTS_READING_H
#define GF_TESTS_READING_H

#include "core/memory.h"
#include "unit/harness.h"

/* The named `columns` ("t x") of every record, as in "0 1;0.5 2;", then "skipped N" and "cut N" if
 * there are such findings; or else the error. The first column is read as a time, and one whose
 * name starts with '$' as text. The result lasts until the next call. */
const char *reading_of(const char *text, const char *columns);

#define ASSERT_READS(text, columns, expected) ck_assert_str_eq(reading_of(text, columns), expected)
#define ASSERT_SAYS(text, columns, words)                                \
    do {                                                                 \
        const char *said_ = reading_of(text, columns);                   \
        ASSERT(strstr(said_, words), "'%s' lacks '%s'", said_, (words)); \
    } while (0)

/* Adds `text` to `out` so many times. */
void repeat(gf_buffer *out, const char *text, size_t times);

#endif
