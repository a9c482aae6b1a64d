/* The expressions of --check and --where: NAME OP VALUE, NAME, or !NAME. */
#ifndef GF_REPORT_CONDITION_H
#define GF_REPORT_CONDITION_H

#include "core/field.h"

typedef struct {
    const char *text; /* as typed; must outlive the condition */
    gf_span name, operand;
    bool bare, if_less, if_equal, if_greater;
    double number; /* the operand, once bound to a field that holds numbers */
    int component; /* of a vector, once bound to one */
} gf_condition;

bool gf_condition_parse(const char *text, gf_condition *condition, gf_error *error);

/* The field that it names, or NULL. "location.z" names the vector `location`. */
const gf_field *gf_condition_field(const gf_condition *condition, const gf_field *fields);

/* Checks that the comparison makes sense for the field that the name turned out to be. */
bool gf_condition_bind(gf_condition *condition, const gf_field *field, gf_error *error);

/* A null satisfies nothing, and a lower bound only what any greater value would too. */
bool gf_condition_holds(const gf_condition *condition, gf_value value);

/* A --check or --check-each, and how it has fared. */
typedef struct {
    gf_condition condition;
    bool each;
    const gf_field *result;     /* the scalar result that it tests, or NULL */
    int column;                 /* or the column; else -1 */
    const gf_field *of_members; /* that result, in each file or level that a run pools; or NULL */
    int64_t tested, failed;
    int64_t tested_before_part;
    gf_value value;    /* the first that failed, or else the first */
    const char *where; /* the row or file of the first failure, or NULL */
} gf_check;

typedef struct {
    GF_ARRAY(gf_check) list;
    gf_arena arena;
} gf_checks;

/* Counts one test. True if it is the first failure, so that the caller can set `where`. */
bool gf_check_test(gf_checks *checks, gf_check *check, gf_value value);

static inline bool gf_check_passed(const gf_check *check)
{
    return check->tested > 0 && check->failed == 0;
}

/* Why a check came out as it did: "settling_time is 1.2 at kp=20 (3 of 50 fail)". */
void gf_check_explain(const gf_check *check, gf_buffer *out);

bool gf_checks_passed(const gf_checks *checks);
void gf_checks_free(gf_checks *checks);

#endif
