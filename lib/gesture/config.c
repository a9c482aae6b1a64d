#include "gesture/config.h"
#include "gesture/regions.h"

const char *const gf_gesture_kind_names[] = {
    "tap",    "double_tap",         "long_press",       "swipe",
    "flick",  "two_finger_tap",     "two_finger_swipe", "pinch",
    "rotate", "multi_finger_swipe", "unrecognized",     NULL};
const char *const gf_gesture_phase_names[] = {"down",  "move", "up", "cancel",
                                              "wheel", "tick", NULL};
const char *const gf_gesture_button_names[] = {"none", "left", "right", NULL};
const char *const gf_gesture_direction_names[] = {
    "left",          "right",   "up",       "down",      "in",         "out", "clockwise",
    "anticlockwise", "up_left", "up_right", "down_left", "down_right", NULL};
const char *const gf_gesture_reason_names[] = {
    "held_too_long",    "moved_too_far",     "outside_region",
    "too_many_fingers", "other_finger_down", "cancelled",
    "never_pressed",    "never_released",    NULL};

static const char *const velocities[] = {"lsq2", "flutter", "impulse", "last",
                                         "mean", "overall", NULL};
static const char *const double_taps[] = {"immediate", "exclusive", "off", NULL};
static const char *const intervals[] = {"up_to_down", "up_to_up", "down_to_down", NULL};
static const char *const updates[] = {"frame", "first_move", "each_move", NULL};
static const char *const swipe_moments[] = {"release", "distance", NULL};
const char *const gf_gesture_clock_names[] = {"s", "ms", "us", "ns", NULL};

#define FIELD(member) GF_FIELD(gf_gesture_config, member)
#define SECONDS(value) .unit = "s", .initial = (value), GF_RANGE(0, 3600)
#define DP(value) .unit = "dp", .initial = (value), GF_RANGE(0, 1e9)

const gf_field gf_gesture_one_finger_fields[] = {
    {FIELD(tap_time), SECONDS("0.3"), .flags = GF_MAY_BE_NONE,
     .help = "The longest that a tap may be held."},
    {FIELD(tap_slop), DP("10"), .help = "The farthest that a tap may stray from where it landed."},
    {FIELD(swipe_slop), DP("auto"), .flags = GF_MAY_BE_NONE,
     .help = "Straying farther starts a swipe; by default tap_slop. With none, a swipe is a touch "
             "that ends beyond tap_slop."},
    {FIELD(swipe_at), .initial = "release", .choices = swipe_moments,
     .help =
         "With distance, a swipe fires once it has gone swipe_distance, and again at each turn."},
    {FIELD(swipe_distance), DP("20"), .help = "How far that is."},
    {FIELD(directions), .initial = "4", GF_RANGE(4, 8),
     .help = "4, or 8 to tell diagonal swipes and flicks apart."},
    {FIELD(long_press_time), SECONDS("0.5"), .flags = GF_MAY_BE_NONE,
     .help = "Holding still for this long is a long press; none turns them off."},
    {FIELD(long_press_slop), DP("auto"), .flags = GF_MAY_BE_NONE,
     .help = "The farthest that a long press may stray; by default tap_slop."},
    {FIELD(long_press_region), .unit = "dp", .initial = "none", GF_RANGE(-1e9, 1e9),
     .help = "left,top,right,bottom: only a finger that lands in here can make a long press."},
    {FIELD(flick_speed), .unit = "dp/s", .initial = "300", GF_RANGE(0, 1e9),
     .flags = GF_MAY_BE_NONE,
     .help = "A swipe that is released faster is also a flick; none turns them off."},
    {FIELD(velocity), .initial = "lsq2", .choices = velocities,
     .help = "How speed at release is estimated: as by Android (lsq2, impulse) or Flutter, from "
             "the last move, as the mean of the last five, or over the whole touch."},
    {FIELD(fps), .unit = "Hz", .initial = "none", GF_RANGE(1, 1e4),
     .help = "Batch the events into game frames at this rate, instead of the device's frames."},
    {FIELD(dropout_time), .unit = "s", .initial = "0.04", GF_RANGE(0, 1),
     .help = "A finger that is back sooner, within tap_slop, is taken never to have left."},
    {0},
};

const gf_field gf_gesture_double_tap_fields[] = {
    {FIELD(double_tap), .initial = "immediate", .choices = double_taps,
     .help = "With immediate every tap is a tap, and a pair is also a double tap. With exclusive a "
             "tap is held back until it cannot become one."},
    {FIELD(double_tap_time), SECONDS("0.3"),
     .help = "The longest wait from the first tap's release to the second's press."},
    {FIELD(double_tap_distance), DP("100"), .flags = GF_MAY_BE_NONE,
     .help = "The farthest apart that the two taps may be."},
    {0},
};

const gf_field gf_gesture_two_finger_fields[] = {
    {FIELD(independent_fingers), .initial = "false",
     .help = "Recognise each finger alone, whatever the others do."},
    {FIELD(regions), .initial = "none",
     .help = "NAME=left,top,right,bottom,... in dp. Each has its own recogniser, for the fingers "
             "that land in it."},
    {FIELD(pinch_slop), DP("16"), .flags = GF_MAY_BE_NONE,
     .help = "A greater change in the distance between two fingers is a pinch."},
    {FIELD(rotate_slop_deg), .unit = "deg", .initial = "15", GF_RANGE(0, 360),
     .flags = GF_MAY_BE_NONE,
     .help = "A greater turn of the line between two fingers is a rotation."},
    {FIELD(pinch_ratio), .initial = "0.25", GF_RANGE(0, 100),
     .help = "A pinch or a turn must also be this share of the pair's travel, so that the wobble "
             "in a long two-finger swipe is neither."},
    {FIELD(chord_time), SECONDS("0.15"),
     .help = "Fingers that land this close together make one gesture, whatever the first did "
             "meanwhile."},
    {FIELD(handover_time), SECONDS("0.05"),
     .help = "A swipe carries on through a second contact that overlaps it for less time, as when "
             "a device changes a finger's id."},
    {FIELD(wheel_scale), .initial = "1.1", GF_ABOVE(1, 100),
     .help = "The scale of the pinch that one turn of a mouse wheel makes."},
    {0},
};

const gf_field gf_gesture_rule_fields[] = {
    {FIELD(strict_limits), .initial = "false",
     .help = "A tap or double tap must be under each limit, not merely at it."},
    {FIELD(round_positions), .initial = "false", .help = "Round every position to a whole dp."},
    {FIELD(slop_at_release), .initial = "false",
     .help = "Measure a tap by where it is released, not by its farthest point."},
    {FIELD(swipe_after_long_press), .initial = "true",
     .help = "A finger may go on to swipe after its long press."},
    {FIELD(double_tap_interval), .initial = "up_to_down", .choices = intervals,
     .help = "What double_tap_time measures. With up_to_up the distance is between releases too."},
    {FIELD(double_tap_min_gap), SECONDS("0"),
     .help = "The shortest wait from the first tap's release to the second's press."},
    {FIELD(double_tap_min_period), SECONDS("0"),
     .help = "The shortest time between the two presses."},
    {FIELD(double_tap_on_down), .initial = "false",
     .help = "Decide a double tap at the second press, whatever that touch becomes."},
    {FIELD(double_tap_takes_touch), .initial = "false",
     .help = "With double_tap_on_down, that touch makes no tap, swipe or flick of its own."},
    {FIELD(flick_distance), DP("0"),
     .help = "The samples that give a flick its speed must span more than this."},
    {FIELD(max_flick_speed), .unit = "dp/s", .initial = "none", GF_ABOVE(0, 1e9),
     .help = "A faster release is reported at this speed."},
    {FIELD(flick_per_axis), .initial = "false",
     .help = "Apply flick_speed and max_flick_speed to each axis, not to the speed."},
    {FIELD(diagonal_flick), .initial = "true",
     .help = "Allow a flick whose dx equals its dy exactly."},
    {FIELD(overshoot_flick), .initial = "false",
     .help = "Allow a flick whose fitted velocity points backwards because the finger stopped."},
    {FIELD(two_finger_update), .initial = "frame", .choices = updates,
     .help = "When two fingers are compared: once both have reported, at a frame's first move "
             "only, or at every move."},
    {FIELD(pinch_min_span), DP("0"), .help = "Fingers that are closer together do not pinch."},
    {FIELD(two_finger_tap), .initial = "true", .help = "Recognise two-finger taps."},
    {FIELD(last_finger_taps), .initial = "false",
     .help = "The last of several fingers makes a tap if it lifts in time where the first landed."},
    {0},
};

#define LOG_FIELD(member) GF_FIELD(gf_gesture_log_config, member)

const gf_field gf_gesture_log_fields[] = {
    {LOG_FIELD(units_per_dp), .initial = "auto", GF_RANGE(1e-6, 1e6), .replaces = "dpi",
     .help = "The log's units in one dp. By default it comes from dpi, screen and the axis ranges, "
             "or is 1."},
    {LOG_FIELD(dpi), .initial = "auto", GF_RANGE(1, 1e4),
     .help = "The screen's pixels per inch, as from 'adb shell wm density'."},
    {LOG_FIELD(screen), .unit = "px", .initial = "auto", GF_RANGE(1, 1e5),
     .help = "The screen's width and height, as from 'adb shell wm size'."},
    {LOG_FIELD(axes), .initial = "none", .flags = GF_PATH,
     .help = "The output of 'adb shell getevent -lp', for the ranges of the device's axes."},
    {LOG_FIELD(device), .initial = "auto",
     .help = "In an evdev log of several devices, the one to read: its name, its path, or event2."},
    {LOG_FIELD(y_up), .initial = "false", .help = "The log's y points up, as in Unity; negate it."},
    {LOG_FIELD(phase_map), .initial = "auto",
     .help = "What a table's own phases mean, as in 1=down,3=move,2=up; words too."},
    {0},
};

/* What a program sets here, a user sets by the options of every log. */
static const gf_field clock_fields[] = {
    {LOG_FIELD(time_unit), .initial = "auto", .choices = gf_gesture_clock_names},
    {LOG_FIELD(sample_rate), .unit = "Hz", .initial = "auto", GF_RANGE(1, 1e4)},
    {0},
};

const gf_config_type gf_gesture_config_type = {
    "gesturereplay",
    {gf_gesture_one_finger_fields, gf_gesture_double_tap_fields, gf_gesture_two_finger_fields,
     gf_gesture_rule_fields}};

gf_gesture_config gf_gesture_default_config(void)
{
    gf_gesture_config config = {0};
    for (const gf_field *const *table = gf_gesture_config_type.tables; *table; table++)
        gf_fields_init(*table, &config);
    return config;
}

bool gf_gesture_config_read(const gf_source *source, gf_gesture_config *config, gf_strings *strings,
                            gf_findings *findings, gf_error *error)
{
    return gf_config_load(&gf_gesture_config_type, source, config, sizeof *config, strings,
                          findings, error);
}

bool gf_gesture_preset(const char *name, gf_gesture_config *config, gf_strings *strings,
                       gf_error *error)
{
    return gf_config_load_preset(&gf_gesture_config_type, name, config, sizeof *config, strings,
                                 error);
}

gf_gesture_log_config gf_gesture_default_log_config(void)
{
    gf_gesture_log_config config = {0};
    gf_fields_init(gf_gesture_log_fields, &config);
    gf_fields_init(clock_fields, &config);
    return config;
}

gf_gesture_config gf_gesture_defaults(void)
{
    return gf_gesture_default_config();
}

gf_gesture_log_config gf_gesture_log_defaults(void)
{
    return gf_gesture_default_log_config();
}

bool gf_gesture_config_check(const gf_gesture_config *config, gf_error *error)
{
    gf_gesture_config checked = *config;
    gf_gesture_regions regions;
    checked.directions = config->directions == 0 ? 4 : config->directions;
    if (checked.directions != 4 && checked.directions != 8)
        return gf_fail(error, "`directions` must be 4 or 8");
    for (const gf_field *const *table = gf_gesture_config_type.tables; *table; table++)
        if (!gf_fields_check(*table, &checked, error))
            return false;
    if (!gf_gesture_parse_regions(config->regions, &regions, error))
        return false;
    const size_t count = config->long_press_region.count;
    const double *edges = config->long_press_region.values;
    return count == 0 || (count == 4 && edges[0] < edges[2] && edges[1] < edges[3]) ||
           gf_fail(error, "`long_press_region` takes left,top,right,bottom, with left below right "
                          "and top below bottom");
}

bool gf_gesture_log_config_check(const gf_gesture_log_config *config, gf_error *error)
{
    return gf_fields_check(gf_gesture_log_fields, config, error) &&
           gf_fields_check(clock_fields, config, error);
}

gf_gesture_config gf_gesture_resolve(const gf_gesture_config *config)
{
    gf_gesture_config resolved = *config;
    resolved.swipe_slop = gf_or_default(config->swipe_slop, config->tap_slop);
    resolved.long_press_slop = gf_or_default(config->long_press_slop, config->tap_slop);
    return resolved;
}

const gf_field *gf_gesture_field(gf_span name)
{
    const gf_field *field = NULL;
    for (const gf_field *const *table = gf_gesture_config_type.tables; !field && *table; table++)
        field = gf_fields_find(*table, name);
    return field;
}

static bool parse_kind(gf_span word, uint32_t *kinds, gf_error *error)
{
    for (gf_gesture_kind kind = 0; kind < GF_GESTURE_UNRECOGNIZED; kind++) {
        if (gf_name_is(word, gf_gesture_kind_names[kind])) {
            *kinds |= UINT32_C(1) << kind;
            return true;
        }
    }
    if (gf_name_is(word, "none|unrecognized|unrecognised"))
        return true;
    gf_suggestion nearest = {.typed = word};
    for (int kind = 0; kind < GF_GESTURE_KINDS; kind++)
        gf_suggest(&nearest, gf_gesture_kind_names[kind]);
    if (nearest.best)
        return gf_fail(error, "'%.*s' is no gesture; did you mean %s?", GF_QUOTE(word),
                       nearest.best);
    return gf_fail(error,
                   "'%.*s' is no gesture; use tap, double_tap, long_press, swipe, flick, "
                   "two_finger_tap, two_finger_swipe, pinch, rotate, multi_finger_swipe or none",
                   GF_QUOTE(word));
}

bool gf_gesture_parse_kinds(gf_span text, uint32_t *kinds, gf_error *error)
{
    const char separator = gf_span_has(text, '+') ? '+' : ',';
    *kinds = 0;
    for (gf_span word; gf_span_split(&text, separator, &word);)
        if (!parse_kind(gf_span_trim(word), kinds, error))
            return false;
    return true;
}

static bool parse_direction(gf_span word, uint16_t *directions, gf_error *error)
{
    const int direction = gf_name_index(word, gf_gesture_direction_names);
    if (direction >= 0)
        *directions |= (uint16_t)(1 << direction);
    return direction >= 0 || word.size == 0 || gf_name_is(word, "none|any|null") ||
           gf_fail(
               error,
               "'%.*s' is no direction; use left, right, up, down, up_left and the like, in, out, "
               "clockwise or anticlockwise",
               GF_QUOTE(word));
}

/* "swipe_left" and "swipe left" are "swipe:left". */
static gf_span take_direction(gf_span *word)
{
    gf_span rest = *word;
    if (gf_span_has(rest, ':')) {
        gf_span_split(&rest, ':', word);
        return gf_span_trim(rest);
    }
    for (size_t size = 1; size < rest.size; size++) {
        if (strchr("_ -", rest.data[size]) &&
            gf_name_index(gf_span_from(rest, size), gf_gesture_direction_names) >= 0) {
            word->size = size;
            return gf_span_from(rest, size + 1);
        }
    }
    return gf_span_of("");
}

bool gf_gesture_parse_label(gf_span text, gf_span direction, gf_gesture_meaning *meant,
                            gf_error *error)
{
    const char separator = gf_span_has(text, '+') ? '+' : ',';
    *meant = (gf_gesture_meaning){0};
    for (gf_span word; gf_span_split(&text, separator, &word);) {
        word = gf_span_trim(word);
        if (!parse_direction(take_direction(&word), &meant->directions, error) ||
            !parse_kind(gf_span_trim(word), &meant->kinds, error))
            return false;
    }
    return parse_direction(direction, &meant->directions, error);
}
