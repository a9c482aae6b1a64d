/* Field tables: one description of a struct's members, from which come defaults, range checks,
 * flags, config keys, help, and the columns of a report.
 *
 *     const gf_field body_fields[] = {
 *         {GF_FIELD(body, mass), .unit = "kg", .initial = "1", GF_ABOVE(0, 1e9), .help = "..."},
 *         {0},
 *     };
 *
 * A table ends with {0}. The member's C type decides the field's type. */
#ifndef GF_CORE_FIELD_H
#define GF_CORE_FIELD_H

#include "core/memory.h"
#include "core/text/span.h"

typedef enum {
    GF_REAL,    /* double */
    GF_INTEGER, /* int, int64_t or size_t; with `choices`, an enum, which is -1 if automatic */
    GF_BOOLEAN, /* bool */
    GF_TEXT,    /* const char *, which is NULL if automatic, none or null */
    GF_VECTOR,  /* gf_vec2, gf_vec3 or gf_quat */
    GF_LIST     /* gf_list, which is empty if automatic or none */
} gf_type;

enum {
    /* For parameters. A field whose initial value is "auto" or "none" takes that word anyway. */
    GF_MAY_BE_AUTO = 1 << 0,
    GF_MAY_BE_NONE = 1 << 1,
    GF_PATH = 1 << 2, /* text that names a file */
    GF_JSON = 1 << 3, /* text that holds a JSON value, which configs show without quotes */

    /* For results: how those of several files combine. By default they must agree, or are null. */
    GF_SUM = 1 << 4,
    GF_LARGEST = 1 << 5,
    GF_SMALLEST = 1 << 6,

    GF_SPARSE = 1 << 7,    /* a null is left out of the text report, and of a saved log */
    GF_HIDE_ZERO = 1 << 8, /* a result of 0 is left out of the text report */
    GF_QUIET = 1 << 9      /* never in the text report */
};

typedef struct {
    const char *name;
    gf_type type;
    size_t offset, size;

    /* "s" lets a parameter take "250ms". A word in braces, as in "{length}/s", stands for a unit
     * that the command names at run time (gf_report_unit). */
    const char *unit;
    const char *initial; /* the default, as a user would type it */
    double min, max;     /* of a number, or of each number in a vector or list */
    bool above_min;
    const char *const *choices; /* the words for an enum's values, ending with NULL */

    /* Other ways to say the same thing ("dt|period"). Giving either way makes the other
     * automatic; naming it on one side is enough. */
    const char *replaces;
    unsigned flags;
    const char *help;
    bool may_be_bound; /* see GF_LOWER_BOUND_IF */
    size_t cap_count_offset;
} gf_field;

/* clang-format off */
#define GF_TYPE_OF(member) _Generic((member), \
    double: GF_REAL, bool: GF_BOOLEAN, const char *: GF_TEXT, gf_list: GF_LIST, \
    int: GF_INTEGER, unsigned: GF_INTEGER, long: GF_INTEGER, unsigned long: GF_INTEGER, \
    long long: GF_INTEGER, gf_vec2: GF_VECTOR, gf_vec3: GF_VECTOR, gf_quat: GF_VECTOR)
/* clang-format on */

/* A field for `member` (which may be nested, as in position.x) under another name. */
#define GF_FIELD_AS(field_name, Struct, member)                      \
    .name = (field_name), .type = GF_TYPE_OF(((Struct *)0)->member), \
    .offset = offsetof(Struct, member), .size = sizeof(__typeof__(((Struct *)0)->member))
#define GF_FIELD(Struct, member) GF_FIELD_AS(#member, Struct, member)

/* For a result that a cap can cut off: it is only a lower bound, and passes no upper limit, while
 * that int64_t result of the same struct is above 0. */
#define GF_LOWER_BOUND_IF(Struct, count) \
    .may_be_bound = true, .cap_count_offset = offsetof(Struct, count)

#define GF_RANGE(least, most) .min = (least), .max = (most)
#define GF_ABOVE(bound, most) .min = (bound), .max = (most), .above_min = true

/* The `choices` of a gf_maybe, which is then read and written as a boolean. */
extern const char *const gf_maybe_choices[];

/* The content of one field, whatever its type. It points into the struct, and owns nothing. */
typedef enum {
    GF_VALUE_NULL, /* also an automatic parameter */
    GF_VALUE_NONE,
    GF_VALUE_REAL,
    GF_VALUE_INTEGER,
    GF_VALUE_BOOLEAN,
    GF_VALUE_TEXT,
    GF_VALUE_NUMBERS
} gf_value_kind;

typedef struct {
    gf_value_kind kind;
    uint16_t count; /* of `numbers` */
    bool is_lower_bound;
    union {
        double real;
        int64_t integer;
        bool boolean;
        const char *text;
        const double *numbers;
    };
} gf_value;

/* A real value; null if it is not finite. */
static inline gf_value gf_real_value(double real)
{
    return isfinite(real) ? (gf_value){GF_VALUE_REAL, .real = real} : (gf_value){GF_VALUE_NULL};
}

/* As a number (a boolean is 0 or 1), or NaN. */
double gf_value_number(gf_value value);
bool gf_value_equal(gf_value a, gf_value b);
/* A copy whose text or numbers live in `arena`. */
gf_value gf_value_keep(gf_value value, gf_arena *arena);
/* As a user would type it, with `significant` digits (0 for all). A null adds nothing. */
void gf_value_format(gf_buffer *out, gf_value value, int significant);

size_t gf_fields_count(const gf_field *fields); /* 0 for NULL */
/* The field that `typed` names (see gf_name_is), or NULL. */
const gf_field *gf_fields_find(const gf_field *fields, gf_span typed);
/* Gives every field its initial value. */
void gf_fields_init(const gf_field *fields, void *record);
/* Makes every field null: the start for a row that fills only some of its columns. */
void gf_fields_clear(const gf_field *fields, void *record);
/* A copy of `record`, with its text, that lives in `arena`; NULL if memory ran out. */
void *gf_fields_keep(const gf_field *fields, const void *record, gf_arena *arena);
/* Checks every field against its range or choices. */
bool gf_fields_check(const gf_field *fields, const void *record, gf_error *error);

gf_value gf_field_get(const gf_field *field, const void *record);
void gf_field_set(const gf_field *field, void *record, gf_value value);
bool gf_field_check(const gf_field *field, const void *record, gf_error *error);
static inline bool gf_field_in_range(const gf_field *field, double number)
{
    return field->min == field->max ||
           (number <= field->max &&
            (field->above_min ? number > field->min : number >= field->min));
}
bool gf_field_takes_auto(const gf_field *field);
bool gf_field_takes_none(const gf_field *field);
bool gf_field_is_boolean(const gf_field *field);
/* Whether the two are ways to say one thing. */
bool gf_fields_compete(const gf_field *a, const gf_field *b);

/* Reads what a user typed, without checking the range. Text and numbers are kept in `arena`. */
bool gf_field_parse(const gf_field *field, gf_span text, gf_arena *arena, gf_value *value,
                    gf_error *error);
/* What the field takes, in words: "a number above 0, up to 1e9, or none". */
void gf_field_describe(const gf_field *field, gf_buffer *out);

#endif
