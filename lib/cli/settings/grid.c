#include "cli/settings/grid.h"

enum { LONGEST_TABULATED_RANGE = 1 << 16 };

static double range_value(const gf_grid_axis *axis, int64_t index)
{
    if (index == 0 || index == axis->count - 1)
        return index == 0 ? axis->first : axis->last;
    const double steps = (double)(axis->count - 1), taken = (double)index;
    return axis->logarithmic ? axis->first * pow(axis->last / axis->first, taken / steps)
                             : (axis->first * (steps - taken) + axis->last * taken) / steps;
}

static gf_value number_for(const gf_field *field, double number)
{
    if (field->type == GF_INTEGER)
        return (gf_value){GF_VALUE_INTEGER, .integer = llround(gf_clamp(number, -0x1p62, 0x1p62))};
    return (gf_value){GF_VALUE_REAL, .real = number};
}

gf_value gf_grid_value(const gf_grid_axis *axis, int64_t index)
{
    return axis->values ? axis->values[index] : number_for(&axis->field, range_value(axis, index));
}

static bool parse_end(const gf_grid_axis *axis, gf_span typed, gf_arena *arena, double *end,
                      gf_error *error)
{
    const gf_field real = {.name = axis->field.name, .type = GF_REAL, .unit = axis->field.unit};
    gf_value value = {GF_VALUE_NULL};
    const bool ok = gf_field_parse(&real, typed, arena, &value, error);
    *end = gf_value_number(value);
    return ok;
}

static bool parse_range(gf_grid_axis *axis, gf_span typed, gf_arena *arena, gf_error *error)
{
    gf_span first, last, count;
    if (!gf_span_split(&typed, ':', &first) || !gf_span_split(&typed, ':', &last) ||
        !gf_span_split(&typed, ':', &count) || (typed.data && !gf_name_is(typed, "log")))
        return gf_fail(error, "a range is first:last:count, or first:last:count:log");
    if (!parse_end(axis, first, arena, &axis->first, error) ||
        !parse_end(axis, last, arena, &axis->last, error))
        return false;
    if (!gf_parse_integer(count, &axis->count) || axis->count < 1 ||
        axis->count > GF_MAX_COMBINATIONS)
        return gf_fail(error,
                       "the count must be a whole number from 1 to the limit of %d combinations",
                       GF_MAX_COMBINATIONS);
    axis->is_range = true;
    axis->logarithmic = typed.data != NULL;
    if (axis->logarithmic && (axis->first <= 0 || axis->last <= 0))
        return gf_fail(error, "both ends of a log range must be above 0");
    if (axis->count > LONGEST_TABULATED_RANGE)
        return true;

    axis->values = gf_arena_alloc(arena, (size_t)axis->count * sizeof *axis->values);
    for (int64_t i = 0; axis->values && i < axis->count; i++) {
        const double value = range_value(axis, i); /* 0.3 rather than 0.30000000000000004 */
        const bool end = i == 0 || i == axis->count - 1;
        axis->values[i] = number_for(&axis->field, end ? value : gf_round_to(value, 14));
    }
    return axis->values || gf_fail_memory(error);
}

static bool parse_list(gf_grid_axis *axis, gf_span typed, gf_arena *arena, gf_error *error)
{
    if (gf_span_starts(typed, "[") && gf_span_ends_nocase(typed, "]"))
        typed = (gf_span){typed.data + 1, typed.size - 2};
    size_t room = 1;
    for (size_t i = 0; i < typed.size; i++)
        room += typed.data[i] == ',';
    axis->values = gf_arena_alloc(arena, room * sizeof *axis->values);
    if (!axis->values)
        return gf_fail_memory(error);
    for (gf_span item; gf_span_split(&typed, ',', &item); axis->count++)
        if (!gf_field_parse(&axis->field, item, arena, &axis->values[axis->count], error))
            return false;
    return true;
}

/* Narrows a vector to the component that `name` ends with. */
static bool choose_component(gf_grid_axis *axis, gf_span component, gf_settings *settings,
                             gf_error *error)
{
    static const char letters[] = "xyzw";
    const gf_field whole = axis->field;
    const size_t count = whole.size / sizeof(double);
    const char *letter = component.size == 1 ? memchr(letters, component.data[0], count) : NULL;
    if (!letter)
        return gf_fail(error, "%s is a vector; vary one component, such as %s.x", whole.name,
                       whole.name);
    if (gf_field_get(&whole, settings->record).kind != GF_VALUE_NUMBERS)
        gf_field_set(&whole, settings->record, gf_real_value(0));

    axis->field.name = gf_arena_printf(&settings->arena, "%s.%c", whole.name, *letter);
    axis->field.type = GF_REAL;
    axis->field.size = sizeof(double);
    axis->field.offset += (size_t)(letter - letters) * sizeof(double);
    axis->field.initial = NULL;
    axis->field.flags = 0;
    return axis->field.name || gf_fail_memory(error);
}

static bool parse_axis(gf_grid_axis *axis, const char *typed, gf_settings *settings,
                       gf_error *error)
{
    gf_span values = gf_span_of(typed), component, name;
    if (!gf_span_split(&values, '=', &component) || !values.data ||
        !gf_span_split(&component, '.', &name))
        return gf_fail(error, "write NAME=first:last:count or NAME=a,b,c");
    if (gf_varies_preset(typed)) {
        *axis = (gf_grid_axis){.field = {GF_FIELD(gf_common, preset)}};
        return parse_list(axis, values, &settings->arena, error);
    }
    const gf_field *field = gf_fields_find(settings->fields, name);
    if (!field) {
        gf_refuse_name(name, settings->fields, NULL, error);
        return false;
    }
    *axis = (gf_grid_axis){.field = *field};
    if (field->type == GF_VECTOR && !choose_component(axis, component, settings, error))
        return false;
    if (field->type != GF_VECTOR && component.data)
        return gf_fail(error, "%s has no components", field->name);

    const bool numeric = field->type != GF_TEXT && field->type != GF_BOOLEAN && !field->choices;
    if (!(numeric && gf_span_has(values, ':') ? parse_range(axis, values, &settings->arena, error)
                                              : parse_list(axis, values, &settings->arena, error)))
        return false;

    /* Any stated value displaces the other ways to say the same thing. */
    for (int64_t i = 0; i < axis->count; i++) {
        gf_field_set(&axis->field, settings->record, gf_grid_value(axis, i));
        if (gf_grid_value(axis, i).kind != GF_VALUE_NULL)
            break;
    }
    return gf_settings_claim(settings, field, error);
}

static bool add_axis(gf_grid *grid, const char *typed, gf_settings *settings, gf_error *error)
{
    if (grid->axis_count == GF_MAX_AXES)
        return gf_fail(error, "too many parameters vary; the limit is %d", GF_MAX_AXES);
    gf_grid_axis *axis = &grid->axes[grid->axis_count];
    if (!parse_axis(axis, typed, settings, error))
        return false;
    for (int i = 0; i < grid->axis_count; i++)
        if (grid->axes[i].field.offset == axis->field.offset)
            return gf_fail(error, "%s is varied twice", axis->field.name);
    grid->axis_count++;
    grid->count *= axis->count;
    return grid->count <= GF_MAX_COMBINATIONS ||
           gf_fail(error, "too many combinations (%.3g); the limit is 10^8", (double)grid->count);
}

static bool load_presets(gf_grid_axis *axis, gf_settings *settings, gf_error *error)
{
    axis->records = gf_arena_alloc(&settings->arena, (size_t)axis->count * sizeof *axis->records);
    bool ok = axis->records || gf_fail_memory(error);
    for (int64_t i = 0; ok && i < axis->count; i++) {
        const char *name = axis->values[i].kind == GF_VALUE_TEXT ? axis->values[i].text : "";
        axis->records[i] = gf_settings_over_preset(settings, name, error);
        ok = axis->records[i] != NULL;
    }
    return ok;
}

bool gf_grid_parse(gf_grid *grid, gf_settings *settings, gf_error *error)
{
    grid->axis_count = 0;
    grid->count = 1;
    grid->settings_size = settings->tool->settings_size;
    gf_settings_begin_layer(settings);
    for (size_t i = 0; i < settings->query.vary.count; i++) {
        const char *typed = settings->query.vary.items[i];
        if (!add_axis(grid, typed, settings, error)) {
            gf_error_prefix(error, "--vary %.60s", typed);
            return false;
        }
    }
    for (int i = 0; i < grid->axis_count; i++)
        if (gf_varies_preset(settings->query.vary.items[i]))
            return load_presets(&grid->axes[i], settings, error);
    return true;
}

static void set_axis(gf_cursor *cursor, int which, int64_t index)
{
    const gf_grid_axis *axis = &cursor->grid->axes[which];
    const gf_value value = gf_grid_value(axis, index);
    bool valid;
    if (value.kind == GF_VALUE_REAL && axis->field.type == GF_REAL) { /* a sweep's inner loop */
        *(double *)((char *)cursor->settings + axis->field.offset) = value.real;
        valid = gf_field_in_range(&axis->field, value.real);
    } else {
        gf_error ignored;
        gf_field_set(&axis->field, cursor->settings, value);
        valid = gf_field_check(&axis->field, cursor->settings, &ignored);
    }
    const uint32_t bit = UINT32_C(1) << which;
    cursor->indices[which] = index;
    cursor->changed |= bit;
    cursor->invalid = valid ? cursor->invalid & ~bit : cursor->invalid | bit;
}

/* Another preset may change any setting, so the other axes are then set again. */
static void move_axis(gf_cursor *cursor, int which, int64_t index)
{
    const gf_grid *grid = cursor->grid;
    if (!grid->axes[which].records) {
        set_axis(cursor, which, index);
        return;
    }
    gf_common *common = cursor->settings;
    const char *file = common->file;
    memcpy(common, grid->axes[which].records[index], grid->settings_size);
    common->file = file;
    cursor->indices[which] = index;
    for (int each = 0; each < grid->axis_count; each++)
        set_axis(cursor, each, cursor->indices[each]);
}

void gf_cursor_seek(gf_cursor *cursor, int64_t combination)
{
    for (int which = cursor->grid->axis_count; which-- > 0;) {
        move_axis(cursor, which, combination % cursor->grid->axes[which].count);
        combination /= cursor->grid->axes[which].count;
    }
    cursor->changed = UINT32_MAX;
}

void gf_cursor_next(gf_cursor *cursor)
{
    cursor->changed = 0;
    for (int which = cursor->grid->axis_count; which-- > 0;) {
        const int64_t count = cursor->grid->axes[which].count, next = cursor->indices[which] + 1;
        if (count > 1)
            move_axis(cursor, which, next < count ? next : 0);
        if (next < count)
            return;
    }
}

uint32_t gf_cursor_axes(const gf_cursor *cursor, const char *names)
{
    uint32_t bits = 0;
    for (int which = 0; which < cursor->grid->axis_count; which++)
        if (gf_name_is(gf_span_of(cursor->grid->axes[which].field.name), names))
            bits |= UINT32_C(1) << which;
    return bits;
}

bool gf_cursor_check(const gf_cursor *cursor, gf_error *error)
{
    for (int which = 0; cursor->invalid && which < cursor->grid->axis_count; which++)
        if (!gf_field_check(&cursor->grid->axes[which].field, cursor->settings, error))
            return false;
    return true;
}

gf_short_text gf_cursor_label(const gf_cursor *cursor)
{
    gf_buffer text = {0};
    for (int which = 0; which < cursor->grid->axis_count; which++) {
        const gf_field *field = &cursor->grid->axes[which].field;
        const gf_value value = gf_field_get(field, cursor->settings);
        gf_buffer_printf(&text, "%s%s=%s", which ? ", " : "", field->name,
                         value.kind == GF_VALUE_NULL ? "auto" : "");
        gf_value_format(&text, value, 6);
    }
    const gf_short_text label = gf_format_short("%s", gf_buffer_text(&text));
    gf_buffer_free(&text);
    return label;
}
