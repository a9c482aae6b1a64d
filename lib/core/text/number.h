/* Numbers to and from text, the same in every locale. */
#ifndef GF_CORE_TEXT_NUMBER_H
#define GF_CORE_TEXT_NUMBER_H

#include "core/text/span.h"

/* Each parser ignores blanks around the text, and is false unless all the rest is one finite
 * decimal number. */
bool gf_parse_real(gf_span text, double *value);
bool gf_parse_integer(gf_span text, int64_t *value); /* exact; "12.0" and "1e6" count too */
bool gf_parse_ratio(gf_span text, double *value);    /* also "1/60" */
bool gf_parse_seconds(gf_span text, double *value);  /* also "1/60", "250ms" and "2 min" */

/* Seconds in one `unit` ("ms", "milliseconds", ...), or 0 if it is no unit of time. */
double gf_seconds_per(gf_span unit);
double gf_in_seconds(double count, double seconds_per_unit);

/* Returned by value so that it can be an argument: printf("%s", gf_format_exact(x).text). */
typedef struct {
    char text[32];
} gf_digits;

/* The fewest digits that read back as the same double. */
gf_digits gf_format_exact(double value);

/* For a person: `significant` digits, and an exponent only where the number is extreme. */
gf_digits gf_format_rounded(double value, int significant);

/* The double nearest to `value` written with that many significant digits. */
double gf_round_to(double value, int significant);

#endif
