/* Unit tests, on Check. Write TEST(name) { ... }; there is no list to add it to. */
#ifndef GF_TESTS_HARNESS_H
#define GF_TESTS_HARNESS_H

#include "core/basics.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

void harness_add(const TTest *test);
int harness_run(const char *name); /* the exit status */

#define TEST(name)                                                   \
    static void name(int);                                           \
    __attribute__((constructor)) static void name##_register(void)   \
    {                                                                \
        static const TTest test = {#name, name, __FILE__, __LINE__}; \
        harness_add(&test);                                          \
    }                                                                \
    static void name(int iteration __attribute__((unused)))

/* Check's own assertions write to a file each time that they pass. These cost nothing until they
 * fail, so they suit the inside of a property test. */
#define ASSERT(condition, ...)         \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define ASSERT_NEAR(actual, expected, tolerance)                                            \
    do {                                                                                    \
        const double actual_ = (actual), expected_ = (expected);                            \
        ASSERT(fabs(actual_ - expected_) <= (tolerance), "%s is %.17g, not %.17g", #actual, \
               actual_, expected_);                                                         \
    } while (0)

/* For calls that fill a gf_error named `error`. */
#define ASSERT_OK(call) ASSERT(call, "%s failed: %s", #call, error.message)
#define ASSERT_REFUSED(call, words)                                                           \
    do {                                                                                      \
        ASSERT(!(call), "%s succeeded", #call);                                               \
        ASSERT(strstr(error.message, words), "'%s' does not say '%s'", error.message, words); \
    } while (0)

/* A source named "test" that holds `text`. */
static inline gf_source text_source(const char *text)
{
    return (gf_source){"test", text, strlen(text)};
}

#endif
