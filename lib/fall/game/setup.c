#include "fall/game/setup.h"

#include "input/json/json.h"

#include <stdlib.h>

enum { MOST_RULE_FIELDS = 48 };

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

/* Fills what is still automatic from the named rule set. */
static bool apply_rule_set(gf_fall_setup *setup, const char *name, gf_error *error)
{
    gf_field fields[MOST_RULE_FIELDS];
    list_rule_fields(fields);
    gf_fall_config set = gf_fall_defaults();
    gf_source source;
    gf_json json = {0};
    const bool ok =
        gf_fall_source_named("rules", name, &source, error) &&
        gf_json_load(&source, &json, error) &&
        gf_json_fields(&json, json.root, fields, "description", &set, &setup->arena, error);
    gf_json_free(&json);
    for (const gf_field *field = fields; ok && field->name; field++)
        if (!is_given(&setup->config, field, fields))
            gf_field_set(field, &setup->config, gf_field_get(field, &set));
    return ok;
}

static gf_fall_delays delays_of(const gf_fall_config *config)
{
    const gf_fall_rules *rules = &config->rules;
    const double fps = config->clock.fps;
    return (gf_fall_delays){
        .lock = rules->lock_delay > 0 ? (int)fmax(1, round(rules->lock_delay * fps)) : 0,
        .soft_drop = (int)lround(rules->soft_drop * fps),
        .das = (int)fmax(1, round(rules->das * fps)),
        .arr = (int)lround(rules->arr * fps),
        .entry = (int)lround(rules->entry_delay * fps),
        .clear = (int)lround(rules->clear_delay * fps),
        .reaction = (int)lround(config->hands.reaction_time * fps),
        .tap = fmax(2, fps / config->hands.tap_rate),
    };
}

static bool resolve(gf_fall_setup *setup, gf_findings *findings, gf_error *error)
{
    gf_fall_config *config = &setup->config;
    gf_fall_rules *rules = &config->rules;
    if (!rules->rules)
        rules->rules = "guideline";
    if (!apply_rule_set(setup, rules->rules, error) || !apply_rule_set(setup, "guideline", error))
        return false;
    const bool picks_timer = config->clock.timer == GF_FALL_TIMER_AUTO;
    config->clock = gf_fall_clock_resolved(config->clock);
    if (!gf_fall_curve_of(&config->gravity, config->clock.fps, findings, &setup->curve, error) ||
        !gf_fall_queue_parse(config->well.queue, &setup->queue, error))
        return false;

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
    setup->frames = delays_of(config);
    for (int letter = 0; letter < GF_FALL_PIECES; letter++)
        setup->pieces[letter] = gf_fall_piece_of(letter, rules->rotation);
    return true;
}

gf_fall_setup *gf_fall_setup_new(const gf_fall_config *config, gf_findings *findings,
                                 gf_error *error)
{
    if (!gf_fall_check_config(config, error))
        return NULL;
    gf_fall_setup *setup = calloc(1, sizeof *setup);
    if (!setup) {
        (void)gf_fail_memory(error);
        return NULL;
    }
    setup->config = *config;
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
        const double interval = gf_fall_curve_interval(&setup->curve, config->rules.level);
        return gf_fall_steady_timing(config->clock, interval).seconds_per_row;
    }
    const double delay = setup->frames.lock / config->clock.fps;
    if (config->rules.lock_reset != GF_FALL_RESET_MOVE)
        return delay;
    return config->rules.reset_limit == GF_NONE_INT ? GF_NULL
                                                    : delay * (config->rules.reset_limit + 1);
}
