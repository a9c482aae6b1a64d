#include "export/gesture/controller.h"
#include "core/embedded.h"
#include "core/text/number.h"
#include "export/template.h"
#include "gesture/config.h"
#include "gesture/findings.h"
#include "gesture/regions.h"

#include <ctype.h>

static const char *const target_names[] = {"godot", "unity", "unreal", "js", NULL};

const gf_field gf_gesture_export_fields[] = {
    {GF_FIELD(gf_gesture_export_options, to), .initial = "auto", .choices = target_names,
     .help = "What to write for: Godot 4, Unity, Unreal Engine 5 or a web page. Auto goes by the "
             "ending of the file to save."},
    {0},
};

typedef enum { NUMBER, INTEGER, FLAG, WORD, AREA, TYPES } constant_type;

/* The texts are templates. */
typedef struct {
    const char *file_name, *template_path;
    const char *constant, *area, *types[TYPES];
    bool was_run; /* in the engine itself */
} target;

static const target targets[] = {
    [GF_GESTURE_TO_GODOT] = {"gesture_controller.gd",
                             "gesturereplay/builtin/godot.txt",
                             "const {{name}}: {{type}} = {{value}}{{#unit}}  # {{unit}}{{/unit}}",
                             "{\"name\": \"{{name}}\", \"left\": {{left}}, \"top\": {{top}}, "
                             "\"right\": {{right}}, \"bottom\": {{bottom}}}",
                             {"float", "int", "bool", "String", "Dictionary"},
                             true},
    [GF_GESTURE_TO_UNITY] = {"GestureController.cs",
                             "gesturereplay/builtin/unity.txt",
                             "        public static readonly {{type}} {{name}} = {{value}};"
                             "{{#unit}} // {{unit}}{{/unit}}",
                             "new Area(\"{{name}}\", {{left}}, {{top}}, {{right}}, {{bottom}})",
                             {"double", "int", "bool", "string", "Area"}},
    [GF_GESTURE_TO_UNREAL] = {"GestureController.h",
                              "gesturereplay/builtin/unreal.txt",
                              "constexpr {{type}} {{name}} = {{value}};"
                              "{{#unit}} // {{unit}}{{/unit}}",
                              "Area{\"{{name}}\", {{left}}, {{top}}, {{right}}, {{bottom}}}",
                              {"double", "int", "bool", "Word", "Area"}},
    [GF_GESTURE_TO_JS] = {"gesture-controller.js", "gesturereplay/builtin/js.txt",
                          "const {{name}} = {{value}};{{#unit}} // {{unit}}{{/unit}}",
                          "{ name: \"{{name}}\", left: {{left}}, top: {{top}}, right: {{right}}, "
                          "bottom: {{bottom}} }",
                          .was_run = true},
};

gf_gesture_export_target gf_gesture_target_of(const char *path)
{
    for (size_t i = 0; i < GF_COUNT(targets); i++)
        if (gf_span_ends_nocase(gf_span_of(path), strrchr(targets[i].file_name, '.')))
            return (gf_gesture_export_target)i;
    return GF_GESTURE_TO_AUTO;
}

/* ---- What the code implements */

/* Each is a constant in the code. Any other setting, but for `regions`, must keep its default. */
static const char implemented[] =
    "tap_time|tap_slop|swipe_slop|swipe_at|swipe_distance|directions|long_press_time|"
    "long_press_slop|long_press_region|flick_speed|velocity|dropout_time|double_tap|"
    "double_tap_time|double_tap_distance|independent_fingers|pinch_slop|rotate_slop_deg|"
    "pinch_ratio|chord_time|handover_time|wheel_scale|slop_at_release|swipe_after_long_press|"
    "double_tap_interval|double_tap_min_gap|double_tap_min_period|double_tap_on_down|"
    "double_tap_takes_touch|flick_distance|max_flick_speed|flick_per_axis|overshoot_flick|"
    "pinch_min_span|two_finger_tap";

static bool is_named(const gf_field *field, const char *names)
{
    return gf_name_is(gf_span_of(field->name), names);
}

static bool is_supported(const gf_field *field, const gf_gesture_config *config)
{
    const gf_gesture_config usual = gf_gesture_default_config();
    if (is_named(field, "velocity"))
        return config->velocity == GF_VELOCITY_LSQ2 || config->velocity == GF_VELOCITY_FLUTTER;
    if (is_named(field, "double_tap_interval"))
        return config->double_tap_interval != GF_UP_TO_UP;
    return is_named(field, implemented) || is_named(field, "regions") ||
           gf_value_equal(gf_field_get(field, config), gf_field_get(field, &usual));
}

static bool check_support(const gf_gesture_config *config, gf_error *error)
{
    gf_buffer refused = {0}, remedy = {0};
    for (const gf_field *const *table = gf_gesture_config_type.tables; *table; table++) {
        for (const gf_field *field = *table; field->name; field++) {
            if (is_supported(field, config))
                continue;
            gf_buffer_printf(&refused, "%s%s ", refused.size ? ", " : "", field->name);
            gf_value_format(&refused, gf_field_get(field, config), 0);
            gf_buffer_printf(&remedy, " `%s=%s`", field->name, field->initial);
        }
    }
    const bool ok =
        refused.size == 0 || gf_fail(error, "the exported code does not implement %s; give%s",
                                     gf_buffer_text(&refused), gf_buffer_text(&remedy));
    gf_buffer_free(&refused);
    gf_buffer_free(&remedy);
    return ok;
}

/* C# takes Unicode's next line, line separator and paragraph separator for line breaks too. */
static bool fits_in_quotes(const char *name)
{
    return !strpbrk(name, "\"\\\r\n") && !strstr(name, "\xc2\x85") && !strstr(name, "\u2028") &&
           !strstr(name, "\u2029");
}

static bool check_names(const gf_gesture_regions *regions, gf_error *error)
{
    for (size_t i = 0; i < regions->count; i++)
        if (!fits_in_quotes(regions->items[i].name))
            return gf_fail(error, "a name in `regions` has a quote, a backslash or a line break, "
                                  "which the code cannot hold; rename it");
    return true;
}

/* ---- Writing */

static gf_digits literal(double value)
{
    if (isinf(value))
        return value > 0 ? (gf_digits){"NONE"} : (gf_digits){"-NONE"};
    return gf_format_exact(value);
}

static void write_area(const target *to, const char *name, const double edges[4], gf_buffer *out)
{
    const gf_digits left = literal(edges[0]), top = literal(edges[1]), right = literal(edges[2]),
                    bottom = literal(edges[3]);
    const gf_template_variable variables[] = {
        {"name", name},        {"left", left.text},     {"top", top.text},
        {"right", right.text}, {"bottom", bottom.text}, {0},
    };
    gf_fill_template(to->area, variables, out);
}

static constant_type write_value(const target *to, const gf_field *field,
                                 const gf_gesture_config *config, gf_buffer *out)
{
    static const double anywhere[] = {-GF_NONE, -GF_NONE, GF_NONE, GF_NONE};
    const gf_value value = gf_field_get(field, config);
    if (is_named(field, "long_press_region")) {
        const gf_list *edges = &config->long_press_region;
        write_area(to, "", edges->count > 0 ? edges->values : anywhere, out);
        return AREA;
    }
    if (gf_field_is_boolean(field)) {
        gf_value_format(out, value, 0);
        return FLAG;
    }
    if (field->choices) {
        gf_buffer_printf(out, "\"%s\"", value.text);
        return WORD;
    }
    gf_buffer_add(out, literal(gf_or_default(gf_value_number(value), GF_NONE)).text);
    return is_named(field, "directions") ? INTEGER : NUMBER;
}

static void write_constant(const target *to, const gf_field *field, const gf_gesture_config *config,
                           gf_buffer *out)
{
    gf_buffer name = {0}, value = {0};
    for (const char *letter = field->name; *letter; letter++)
        gf_buffer_put(&name, (char)toupper(*letter));
    const constant_type type = write_value(to, field, config, &value);
    const gf_template_variable variables[] = {
        {"name", name.data},
        {"type", to->types[type]},
        {"value", value.data},
        {"unit", field->unit},
        {0},
    };
    gf_fill_template(to->constant, variables, out);
    gf_buffer_put(out, '\n');
    out->failed |= name.failed || value.failed;
    gf_buffer_free(&name);
    gf_buffer_free(&value);
}

static void write_code(const target *to, const gf_gesture_config *config,
                       const gf_gesture_regions *regions, gf_buffer *code)
{
    gf_buffer constants = {0}, areas = {0};
    for (const gf_field *const *table = gf_gesture_config_type.tables; *table; table++)
        for (const gf_field *field = *table; field->name; field++)
            if (is_named(field, implemented))
                write_constant(to, field, config, &constants);
    for (size_t i = 0; i < regions->count; i++) {
        gf_buffer_add(&areas, i > 0 ? ", " : "");
        write_area(to, regions->items[i].name, regions->items[i].edges, &areas);
    }
    const gf_template_variable variables[] = {
        {"settings", constants.data}, {"regions", areas.data}, {0}};
    gf_fill_template(gf_embedded(to->template_path)->data, variables, code);
    code->failed |= constants.failed || areas.failed;
    gf_buffer_free(&constants);
    gf_buffer_free(&areas);
}

bool gf_gesture_export(const gf_gesture_config *config, const gf_gesture_export_options *options,
                       gf_findings *findings, gf_gesture_exported *exported, gf_buffer *code,
                       gf_error *error)
{
    gf_gesture_regions regions;
    if (options->to == GF_GESTURE_TO_AUTO)
        return gf_fail(error, "say what to write for: `to=godot`, unity, unreal or js");
    if (!gf_fields_check(gf_gesture_export_fields, options, error) ||
        !gf_gesture_config_check(config, error) || !check_support(config, error) ||
        !gf_gesture_parse_regions(config->regions, &regions, error) ||
        !check_names(&regions, error))
        return false;

    const target *to = &targets[options->to];
    gf_gesture_config resolved = gf_gesture_resolve(config);
    resolved.directions = config->directions == 8 ? 8 : 4;
    exported->file_name = to->file_name;
    write_code(to, &resolved, &regions, code);
    if (!to->was_run)
        gf_findings_add(findings, GF_GESTURE_FINDING(EXPORT_NOT_RUN),
                        GF_EVIDENCE(GF_WORD("to", target_names[options->to])),
                        "The logic in %s is tested, but its binding was never compiled or run in "
                        "the engine.\nTo check it, record some touches, and compare the game's "
                        "events with gesturereplay run on that log.",
                        to->file_name);
    return !code->failed || gf_fail_memory(error);
}
