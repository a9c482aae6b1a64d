#include "core/field.h"
#include "unit/harness.h"

typedef enum { LINE, SQUARE } shape;
typedef struct {
    double mass, dt, limit;
    int count;
    int64_t seed;
    shape shape;
    gf_maybe flip;
    bool hold;
    const char *name;
    gf_vec2 screen;
    gf_list gains;
} config;

static const char *const shapes[] = {"line", "big_square", NULL};
static const gf_field fields[] = {
    {GF_FIELD(config, mass), .initial = "2", GF_ABOVE(0, 1e9)},
    {GF_FIELD(config, dt), .unit = "s", .initial = "auto", GF_ABOVE(0, 1), .replaces = "mass"},
    {GF_FIELD(config, limit), .initial = "none", GF_RANGE(0, 9)},
    {GF_FIELD(config, count), .initial = "none", GF_RANGE(1, 2e9)},
    {GF_FIELD(config, seed), .initial = "1", GF_RANGE(0, 0x1p63)},
    {GF_FIELD(config, shape), .initial = "auto", .choices = shapes},
    {GF_FIELD(config, flip), .initial = "auto", .choices = gf_maybe_choices},
    {GF_FIELD(config, hold), .initial = "true"},
    {GF_FIELD(config, name), .initial = "hero"},
    {GF_FIELD(config, screen), .initial = "auto", GF_RANGE(1, 1e4)},
    {GF_FIELD(config, gains), .initial = "1,2", GF_RANGE(0, 9)},
    {0},
};

static gf_error error;

/* What a field holds after the user typed `text` for it, written out again; NULL if refused. */
static const char *round_trip(const char *name, const char *text)
{
    static gf_buffer out;
    gf_arena arena = {0};
    config record;
    gf_value value;
    const gf_field *field = gf_fields_find(fields, gf_span_of(name));
    gf_fields_init(fields, &record);
    bool ok = gf_field_parse(field, gf_span_of(text), &arena, &value, &error);
    if (ok) {
        gf_field_set(field, &record, value);
        ok = gf_fields_check(fields, &record, &error);
        gf_buffer_clear(&out);
        gf_value_format(&out, gf_field_get(field, &record), 0);
    }
    gf_arena_free(&arena);
    return ok ? gf_buffer_text(&out) : NULL;
}

TEST(defaults_come_from_the_table)
{
    config record;
    gf_fields_init(fields, &record);
    ck_assert(record.mass == 2 && isnan(record.dt) && record.limit == GF_NONE);
    ck_assert(record.count == GF_NONE_INT && (int)record.shape == -1 && record.flip == GF_UNKNOWN);
    ck_assert(record.hold && isnan(record.screen.y) && record.gains.values[1] == 2);
    ck_assert_str_eq(record.name, "hero");
    ASSERT_OK(gf_fields_check(fields, &record, &error));
    ck_assert(gf_fields_compete(&fields[0], &fields[1]) &&
              !gf_fields_compete(&fields[0], &fields[2]));
}

TEST(values_are_read_as_people_type_them)
{
    static const char *const cases[][3] = {{"Mass", " 1/4 ", "0.25"},
                                           {"dt", "250ms", "0.25"},
                                           {"dt", "AUTO", ""},
                                           {"limit", "none", "none"},
                                           {"count", "1e6", "1000000"},
                                           {"seed", "9223372036854775807", "9223372036854775807"},
                                           {"shape", "Big-Square", "big_square"},
                                           {"flip", "no", "false"},
                                           {"hold", "ON", "true"},
                                           {"name", "none", "none"},
                                           {"screen", "1080x1920", "1080,1920"},
                                           {"screen", "(3, 4)", "3,4"},
                                           {"gains", "[[1, 2], [3]]", "1,2,3"},
                                           {"gains", "5", "5"}};
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ck_assert_pstr_eq(round_trip(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_refusal_repeats_the_value_and_says_what_is_allowed)
{
    static const char *const cases[][3] = {
        {"mass", "0", "mass cannot be '0'; it takes a number above 0, up to 1e9"},
        {"mass", "nan", "cannot be 'nan'"},
        {"mass", "none", "cannot be 'none'"},
        {"mass", "2ms", "cannot be '2ms'"},
        {"limit", "inf", "from 0 to 9, or none"},
        {"count", "99999999999", "cannot be '99999999999'"},
        {"count", "1.5", "a whole number"},
        {"shape", "lien", "(did you mean line?)"},
        {"hold", "-1", "true or false"},
        {"name", " ", "it takes text"},
        {"screen", "1,2,3", "2 numbers from 1 to 10000"},
        {"screen", "1,0", "cannot be '1,0'"},
        {"gains", "1,,2", "a list of numbers"}};
    for (size_t i = 0; i < GF_COUNT(cases); i++)
        ASSERT_REFUSED(round_trip(cases[i][0], cases[i][1]), cases[i][2]);
}

TEST(a_list_has_a_limit)
{
    gf_buffer text = {0};
    for (int i = 0; i < GF_LIST_CAPACITY; i++)
        gf_buffer_add(&text, i ? ",1" : "1");
    ck_assert_pstr_eq(round_trip("gains", text.data), text.data);
    gf_buffer_add(&text, ",1");
    ASSERT_REFUSED(round_trip("gains", text.data), "at most 256");
    gf_buffer_free(&text);
}

TEST(what_only_a_program_can_set_is_refused_too)
{
    config good, bad[8];
    gf_fields_init(fields, &good);
    for (size_t i = 0; i < GF_COUNT(bad); i++)
        bad[i] = good;
    bad[0].mass = NAN;
    bad[1].dt = INFINITY;
    bad[2].limit = -INFINITY;
    bad[3].count = GF_AUTO_INT;
    bad[4].shape = (shape)7;
    bad[5].name = NULL;
    bad[6].screen.x = 5;
    bad[7].gains.count = GF_LIST_CAPACITY + 1;
    for (size_t i = 0; i < GF_COUNT(bad); i++)
        ASSERT(!gf_fields_check(fields, &bad[i], &error), "case %zu was accepted", i);
}

TEST(a_kept_record_owns_its_text)
{
    char name[] = "before";
    config record;
    gf_arena arena = {0};
    gf_fields_init(fields, &record);
    record.name = name;
    const config *kept = gf_fields_keep(fields, &record, &arena);
    name[0] = '?';
    for (const gf_field *field = fields; field->name; field++)
        ck_assert(gf_value_equal(gf_field_get(field, kept), gf_field_get(field, &record)) ==
                  (field->type != GF_TEXT));
    ck_assert_str_eq(kept->name, "before");
    gf_arena_free(&arena);
}
