/* A program written against the headers of this release. It must print the same with any later. */
#include <gamefeel/bounce.h>
#include <gamefeel/corridor.h>
#include <gamefeel/fall.h>
#include <gamefeel/gesture.h>
#include <gamefeel/pd.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gf_error error;
static gf_run run;

static void require(bool ok)
{
    if (ok)
        return;
    puts(error.message);
    exit(1);
}

/* Member by member over other bytes, as a program that knows of no others may fill it. */
static gf_source text(const char *content)
{
    gf_source source;
    memset(&source, 0x55, sizeof source);
    source.name = "text";
    source.data = content;
    source.size = strlen(content);
    return source;
}

static bool keep_state(void *context, const gf_pd_state *state)
{
    *(gf_pd_state *)context = *state;
    return true;
}

static void use_pd(void)
{
    gf_pd_config config = gf_pd_default_config();
    config.engine = GF_PD_GODOT;
    config.kp = 100;
    config.kd = 12;
    config.target = (gf_vec3){1, 2, 3};
    gf_pd_step_result step;
    gf_pd_stability_result stability;
    gf_pd_state last;
    require(gf_pd_step(&config, &run, &step, &error) &&
            gf_pd_stability(&config, &run, &stability, &error) &&
            gf_pd_simulate(&config, &run, keep_state, &last, &error));
    printf("pd %d %.6g %.6g %.6g %d %.6g\n", step.verdict, step.metrics.settling_time,
           step.metrics.overshoot_percent, stability.margins.gain_margin, stability.pole_count,
           last.position.y);
}

static void print_gesture(void *context, const gf_gesture *gesture)
{
    printf("%s %s %.6g\n", (const char *)context, gf_gesture_kind_names[gesture->kind], gesture->t);
}

static void use_gesture(void)
{
    const gf_source source = text("when,phase,id,x,y\n0,down,0,9,9\n80,up,0,9,9\n");
    const gf_gesture_config config = gf_gesture_defaults();
    gf_gesture_log_config reading = gf_gesture_log_defaults();
    reading.time_column = "when";
    reading.time_unit = GF_TIME_MS;
    gf_gesture_log *log = gf_gesture_log_open(&source, &reading, NULL, &error);
    gf_gesture_recognizer *recognizer = gf_gesture_recognizer_new(
        &config, (gf_gesture_sink){print_gesture, NULL, "gesture"}, NULL, &error);
    require(log && recognizer);
    for (gf_gesture_event event; gf_gesture_log_next(log, &event, &error) == GF_READ_OK;)
        gf_gesture_feed(recognizer, &event);
    gf_gesture_finish(recognizer);
    gf_gesture_recognizer_free(recognizer);
    gf_gesture_log_close(log);
}

static void use_corridor(void)
{
    static gf_corridor_layout layout;
    static gf_corridor_pool pool;
    const gf_source source = text("name,weight\nflood,1\ntwins,2\n");
    const gf_corridor_player player = gf_corridor_default_player();
    const gf_corridor_logic logic = gf_corridor_default_logic();
    const gf_corridor_rules rules = gf_corridor_default_rules();
    gf_corridor_proof proof;
    gf_corridor_outcome outcome;
    require(
        gf_corridor_read(NULL, &layout, NULL, &error) &&
        gf_corridor_verify(&layout, &player, &logic, &run, &proof, &error) &&
        gf_corridor_read_pool(&source, &pool, NULL, &error) &&
        gf_corridor_play(&rules, &pool, &(gf_corridor_trials){100, 1000}, &run, &outcome, &error));
    printf("corridor %d %.6g %.6g\n", proof.passed, proof.max_load_time, outcome.mean_corridors);
}

static void use_bounce(void)
{
    const gf_source source = text("##@\n#.#\n");
    const gf_bounce_reading reading = gf_bounce_reading_defaults();
    gf_bounce_config config = gf_bounce_defaults();
    config.games = 20;
    gf_bounce_set *set = gf_bounce_set_new();
    require(set && gf_bounce_set_read(set, &source, &reading, NULL, &error));
    size_t count;
    const gf_bounce_level *levels = gf_bounce_set_levels(set, &count);
    gf_bounce_summary total;
    require(gf_bounce_play(&config, levels, count, &run, &total, NULL, NULL, &error) &&
            gf_bounce_resolve(&config, levels, &error));
    const gf_bounce_estimate cleared = total.clear_percent;
    printf("bounce %zu %.6g %.6g\n", levels->brick_count, cleared.value,
           gf_bounce_hit(&config, (gf_bounce_impact){.offset = 0.3}).x);
    gf_bounce_set_free(set);
}

static bool print_game(void *context, const gf_fall_outcome *outcome)
{
    printf("%s %lld\n", (const char *)context, (long long)outcome->pieces);
    return true;
}

static void use_fall(void)
{
    const gf_source frames = text("length\n16\n17\n33\n16\n17\n16\n");
    gf_fall_config config = gf_fall_defaults();
    config.speed.interval = 0.03;
    config.frames.dt_column = "length";
    config.frames.time_unit = "ms";
    config.player.games = 1;
    config.player.max_lines = 10;
    gf_fall_timing timing;
    gf_fall_answer answer;
    gf_fall_project *project = gf_fall_project_read(NULL, NULL, &error);
    require(project && gf_fall_project_ask(project, "BlockAll", "Pawn", &answer, &error) &&
            gf_fall_time(&config, &frames, &run, NULL, NULL, &timing, &error) &&
            gf_fall_play(&config, &(gf_fall_board){{0}}, &run, print_game, "game", &error));
    int64_t nodes;
    config.well.queue = "IOL";
    require(gf_fall_count(&config, &(gf_fall_board){{0}}, &run, &nodes, &error));
    printf("fall %d %lld %lld\n", answer.response, (long long)timing.rows_fallen, (long long)nodes);
    gf_fall_project_free(project);
}

int main(void)
{
    run = gf_default_run();
    use_pd();
    use_gesture();
    use_corridor();
    use_bounce();
    use_fall();
    return 0;
}
