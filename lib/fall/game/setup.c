#include "fall/game/setup.h"

#include "core/common_findings.h"
#include "input/json/json.h"

#include <stdlib.h>

enum { MOST_RULE_FIELDS = 48 };

static const char *const rotation_names[] = {"srs", "nes", NULL};

/* What a rule set may give: every rule but the name of another set, the clock and the gravity. */
static void list_rule_fields(gf_field fields[MOST_RULE_FIELDS])
{
    const gf_field *const tables[] = {gf_fall_rules_fields + 1, gf_fall_clock_fields,
                                      gf_fall_gravity_fields};
    for (size_t i = 0; i < GF_COUNT(tables); i++)
        for (const gf_field *field = tables[i]; field->name; field++)
            *fields++ = *field;
    *fields = (gf_field){0};
}

/* Whether the config gives this field, in any of the ways to say it. */
static bool is_given(const gf_fall_config *config, const gf_field *field, const gf_field *fields)
{
    for (const gf_field *other = fields; other->name; other++)
        if ((other == field || gf_fields_compete(field, other)) &&
            gf_field_get(other, config).kind != GF_VALUE_NULL)
            return true;
    return false;
}

/* A rule set's kicks count as its `rotation`. */
static bool read_kicks(gf_fall_setup *setup, const gf_json *json, gf_findings *findings,
                       gf_error *error)
{
    const cJSON *kicks = gf_json_member(json->root, "kicks");
    const gf_fall_rules *rules = &setup->config.rules;
    if (!kicks)
        return true;
    if (rules->rotation_system && !gf_name_is(gf_span_of(rules->rotation_system), "srs"))
        return gf_json_fail(json, kicks, error,
                            "kicks are laid over SRS, so they do not go with the rotation %.60s",
                            rules->rotation_system);
    return gf_fall_kicks_parse(gf_json_text(json, kicks), gf_json_place(json, kicks),
                               rules->y_down == GF_YES, findings, &setup->kicks, error);
}

/* Fills what is still automatic from the named rule set. */
static bool apply_rule_set(gf_fall_setup *setup, const char *name, gf_findings *findings,
                           gf_error *error)
{
    const bool has_rotation = setup->config.rules.rotation_system != NULL;
    gf_field fields[MOST_RULE_FIELDS];
    list_rule_fields(fields);
    gf_fall_config set = gf_fall_default_config();
    gf_source source;
    gf_json json = {0};
    bool ok =
        gf_fall_source_named("rules", name, setup->reading, &source, error) &&
        gf_json_load(&source, &json, error) &&
        gf_json_fields(&json, json.root, fields, "description|kicks", &set, &setup->arena, error);
    if (ok)
        gf_source_describe(&source, "json", GF_NULL_INT64);
    for (const gf_field *field = fields; ok && field->name; field++)
        if (!is_given(&setup->config, field, fields))
            gf_field_set(field, &setup->config, gf_field_get(field, &set));
    ok = ok && (has_rotation || read_kicks(setup, &json, findings, error));
    gf_json_free(&json);
    return ok;
}

/* The rule that a curve's delay stands for. */
static double *delay_rule(gf_fall_rules *rules, int delay)
{
    double *const members[GF_FALL_CURVE_DELAYS] = {&rules->lock_delay, &rules->das, &rules->arr,
                                                   &rules->entry_delay, &rules->clear_delay};
    return members[delay];
}

static gf_fall_rules rules_at(const gf_fall_setup *setup, int level)
{
    gf_fall_rules rules = setup->config.rules;
    const gf_fall_step *step = gf_fall_curve_at(&setup->curve, level);
    for (int i = 0; i < GF_FALL_CURVE_DELAYS; i++)
        *delay_rule(&rules, i) = gf_or_default(step->delays[i], *delay_rule(&rules, i));
    return rules;
}

gf_fall_delays gf_fall_delays_at(const gf_fall_setup *setup, int level)
{
    const gf_fall_rules rules = rules_at(setup, level);
    const gf_fall_hands *hands = &setup->config.hands;
    const double fps = setup->config.clock.fps;
    return (gf_fall_delays){
        .lock = rules.lock_delay > 0 ? (int)fmax(1, round(rules.lock_delay * fps)) : 0,
        .soft_drop = (int)lround(rules.soft_drop * fps),
        .das = (int)fmax(1, round(rules.das * fps)),
        .arr = (int)lround(rules.arr * fps),
        .entry = (int)lround(rules.entry_delay * fps),
        .clear = (int)lround(rules.clear_delay * fps),
        .reaction = (int)lround(hands->reaction_time * fps),
        .tap = fmax(2, fps / hands->tap_rate),
    };
}

/* A curve's delays come before a rule set's, but after those that the config itself gives. */
static void override_delays(gf_fall_curve *curve, gf_fall_rules given, gf_findings *findings)
{
    for (int i = 0; i < GF_FALL_CURVE_DELAYS; i++) {
        static const char *const names[] = {"lock_delay", "das", "arr", "entry_delay",
                                            "clear_delay"};
        if (isnan(*delay_rule(&given, i)) || isnan(curve->steps[curve->count - 1].delays[i]))
            continue;
        for (int step = 0; step < curve->count; step++)
            curve->steps[step].delays[i] = GF_NULL;
        gf_findings_add(findings, gf_with_severity(GF_FINDING(UNUSED_PARAMETER), GF_NOTE), NULL,
                        "`%s` was given, so the curve's column of that name has no effect.",
                        names[i]);
    }
}

static bool make_pieces(gf_fall_setup *setup, gf_findings *findings, gf_error *error)
{
    gf_fall_rules *rules = &setup->config.rules;
    const char *name = rules->rotation_system;
    const int built_in = strchr(name, '.') ? -1 : gf_name_index(gf_span_of(name), rotation_names);
    rules->rotation = built_in < 0 ? GF_FALL_TURNS_SRS : (gf_fall_rotation)built_in;
    if (built_in < 0) {
        const gf_source source = gf_source_via(setup->reading, name);
        if (!gf_fall_names_file(name))
            return gf_fail(error, "rotation cannot be '%.60s'; it takes srs, nes, or a file", name);
        if (!gf_fall_kicks_read(&source, rules->y_down, findings, &setup->kicks, error))
            return false;
    }
    setup->has_own_kicks = setup->kicks.is_given && !gf_fall_kicks_are_srs(&setup->kicks);
    for (int letter = 0; letter < GF_FALL_PIECES; letter++)
        setup->pieces[letter] = setup->kicks.is_given ? gf_fall_piece_with(letter, &setup->kicks)
                                                      : gf_fall_piece_of(letter, rules->rotation);
    return true;
}

static bool resolve(gf_fall_setup *setup, gf_findings *findings, gf_error *error)
{
    gf_fall_config *config = &setup->config;
    gf_fall_rules *rules = &config->rules;
    const gf_fall_rules given = *rules;
    if (!rules->rotation_system && rules->rotation != GF_FALL_TURNS_AUTO)
        rules->rotation_system = rotation_names[rules->rotation == GF_FALL_TURNS_NES];
    if (!rules->rules)
        rules->rules = "guideline";
    if (!apply_rule_set(setup, rules->rules, findings, error) ||
        !apply_rule_set(setup, "guideline", findings, error) ||
        !make_pieces(setup, findings, error))
        return false;
    const bool picks_timer = config->clock.timer == GF_FALL_TIMER_AUTO;
    config->clock = gf_fall_clock_resolved(config->clock);
    const gf_fall_curve_request curve = {&config->gravity, config->clock.fps,
                                         .reading = setup->reading};
    if (!gf_fall_curve_of(&curve, findings, &setup->curve, error) ||
        !gf_fall_queue_parse(config->well.queue, &setup->queue, error))
        return false;
    override_delays(&setup->curve, given, findings);

    if (picks_timer)
        config->clock.timer = gf_fall_curve_counts_frames(&setup->curve, config->clock.fps)
                                  ? GF_FALL_TIMER_FRAMES
                                  : GF_FALL_TIMER_CARRY;
    if (config->well.width == GF_AUTO_INT)
        config->well.width = 10;
    if (rules->level == GF_AUTO_INT)
        rules->level = setup->curve.steps[0].level;
    if (rules->spawn_y == GF_AUTO_INT)
        rules->spawn_y = config->well.height - 1;
    if (config->player.max_lines == GF_AUTO_INT64)
        config->player.max_lines = rules->timed ? 500 : 100000;
    config->hands.reaction_time = gf_or_default(config->hands.reaction_time, 0.2);
    config->hands.tap_rate =
        gf_or_default(config->hands.tap_rate, config->hands.auto_shift ? 5 : 10);

    setup->width = config->well.width;
    setup->height = config->well.height;
    *rules = rules_at(setup, rules->level);
    setup->frames = gf_fall_delays_at(setup, rules->level);
    return true;
}

gf_fall_setup *gf_fall_setup_new(const gf_fall_config *config, const gf_reading *reading,
                                 gf_findings *findings, gf_error *error)
{
    if (!gf_fall_check_config(config, error))
        return NULL;
    gf_fall_setup *setup = calloc(1, sizeof *setup);
    if (!setup) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    setup->config = *config;
    setup->reading = reading;
    if (resolve(setup, findings, error))
        return setup;
    gf_fall_setup_free(setup);
    return NULL;
}

void gf_fall_setup_free(gf_fall_setup *setup)
{
    if (setup)
        gf_arena_free(&setup->arena);
    free(setup);
}

bool gf_fall_check_board(const gf_fall_setup *setup, const gf_fall_board *board, gf_error *error)
{
    for (int x = 0; x < GF_FALL_MAX_WIDTH; x++)
        if (board->columns[x] >> (x < setup->width ? GF_FALL_MAX_HEIGHT : 0))
            return gf_fail(error, "the board has cells outside %d columns and %d rows",
                           setup->width, GF_FALL_MAX_HEIGHT);
    return true;
}

gf_fall_pose gf_fall_spawn_pose(const gf_fall_setup *setup, int letter)
{
    const gf_fall_rules *rules = &setup->config.rules;
    const gf_fall_cell pivot = setup->pieces[letter].shapes[0].pivot;
    const int column = (setup->width - (rules->rotation == GF_FALL_TURNS_SRS)) / 2;
    return (gf_fall_pose){.x = column - pivot.x, .y = rules->spawn_y - pivot.y};
}

double gf_fall_longest_stall(const gf_fall_setup *setup)
{
    const gf_fall_config *config = &setup->config;
    if (setup->frames.lock == 0) {
        const double interval = gf_fall_curve_at(&setup->curve, config->rules.level)->interval;
        return gf_fall_steady_timing(config->clock, interval).seconds_per_row;
    }
    const double delay = setup->frames.lock / config->clock.fps;
    if (config->rules.lock_reset != GF_FALL_RESET_MOVE)
        return delay;
    return config->rules.reset_limit == GF_NONE_INT ? GF_NULL
                                                    : delay * (config->rules.reset_limit + 1);
}
