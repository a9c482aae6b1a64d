/* The readers of traces, spawn logs, anomaly pools and scripts, each given the same text. */
#include "corridor/walk/spawn_log.h"
#include "fuzz/support.h"

enum { MOST_EVENTS = 2000 };

typedef struct {
    gf_corridor_spawn_log *log;
    double t;
    int events;
} listener;

static bool listen(void *context, const gf_corridor_event *event)
{
    listener *state = context;
    gf_error error;
    REQUIRE(isfinite(event->t) && event->t >= state->t - 1e-3 && isfinite(event->position.x));
    state->t = event->t;
    if (state->log && !gf_corridor_spawn_log_expect(state->log, event, &error)) {
        REQUIRE_LOCATED(error);
        gf_corridor_spawn_log_close(state->log);
        state->log = NULL;
    }
    return ++state->events < MOST_EVENTS;
}

static listener *fresh(const gf_corridor_walk_config *config)
{
    listener *state = config->context;
    *state = (listener){.t = -INFINITY};
    return state;
}

static void as_trace(const gf_corridor_walk_config *config, const gf_source *source,
                     const gf_run *run)
{
    gf_corridor_walk_result result;
    gf_error error;
    fresh(config);
    const gf_corridor_walker walker = {.corridors = 8};
    if (!gf_corridor_replay(config, &walker, source, NULL, run, &result, &error))
        REQUIRE_LOCATED(error);
    REQUIRE(result.max_live <= 5);
}

static void as_warp_trace(const gf_corridor_walk_config *streamed, const gf_source *source,
                          const gf_run *run)
{
    const gf_corridor_shape shape = {.width = 3,
                                     .hall_length = 24,
                                     .leg_length = 8,
                                     .stage_length = 14,
                                     .jog = GF_AUTO,
                                     .sub_leg_length = GF_AUTO,
                                     .trigger_inset = GF_AUTO,
                                     .start_gap = 1,
                                     .trigger_thickness = 0.2};
    gf_corridor_warp_layout loop;
    gf_corridor_walk_config config = *streamed;
    gf_error error;
    REQUIRE(gf_corridor_build_warps(&shape, &loop, &error));
    config.warps = &loop;
    as_trace(&config, source, run);
}

static void as_spawn_log(const gf_corridor_walk_config *config, const gf_source *source,
                         const gf_run *run)
{
    const gf_corridor_comparison comparison = {.position_tolerance = 0.01, .time_tolerance = 1};
    const gf_corridor_walker walker = {.script = "FB", .corridors = 2};
    gf_corridor_walk_result result;
    gf_corridor_spawn_log_outcome outcome;
    gf_error error;
    listener *state = fresh(config);
    state->log =
        gf_corridor_spawn_log_open(source, &comparison, config->axes, run->findings, &error);
    if (!state->log) {
        REQUIRE_LOCATED(error);
        return;
    }
    REQUIRE(gf_corridor_walk(config, &walker, run, &result, &error));
    if (state->log && !gf_corridor_spawn_log_finish(state->log, &outcome, &error))
        REQUIRE_LOCATED(error);
    gf_corridor_spawn_log_close(state->log);
}

static void as_pool(const gf_corridor_rules *rules, const gf_source *source, const gf_run *run)
{
    static gf_corridor_pool pool;
    const gf_corridor_trials trials = {.games = 2, .max_corridors = 50};
    gf_corridor_outcome outcome;
    gf_error error;
    if (gf_corridor_read_pool(source, &pool, run->findings, &error))
        REQUIRE(gf_corridor_play(rules, &pool, &trials, run, &outcome, &error));
    else
        REQUIRE_LOCATED(error);
}

/* No script can break the safe machine. */
static void as_script(const gf_corridor_walk_config *config, const uint8_t *data, size_t size,
                      const gf_run *run)
{
    char script[64];
    snprintf(script, sizeof script, "%.*s", (int)size, size > 0 ? (const char *)data : "");
    const gf_corridor_walker walker = {.script = script, .corridors = 8};
    gf_corridor_walk_result result;
    gf_error error;
    const listener *state = fresh(config);
    if (gf_corridor_walk(config, &walker, run, &result, &error))
        REQUIRE(result.clean || state->events == MOST_EVENTS);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_source source = {"fuzz", data, size};
    const gf_corridor_player player = gf_corridor_default_player();
    const gf_corridor_logic logic = gf_corridor_default_logic();
    const gf_corridor_rules rules = gf_corridor_default_rules();
    const gf_run run = {.threads = 1, .findings = gf_findings_new()};
    gf_corridor_layout layout;
    gf_error error;
    REQUIRE(gf_corridor_read(NULL, &layout, NULL, &error));
    listener state;
    const gf_corridor_walk_config config = {
        &layout, &player, &logic, &rules, .on_event = listen, .context = &state};

    as_trace(&config, &source, &run);
    as_warp_trace(&config, &source, &run);
    as_spawn_log(&config, &source, &run);
    as_pool(&rules, &source, &run);
    as_script(&config, data, size, &run);
    gf_findings_free(run.findings);
    return 0;
}
