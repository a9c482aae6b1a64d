/* The frames kernel's three tasks, for kernel_body.h. A lane's results stop changing when its own
 * run is over, so they do not depend on which lanes it shared a vector with. */
#include "pd/kernel/lanes_body.h"

enum { GROWTH_FRAMES = 3008, SETTLING_IN = 304, FRAMES_PER_CHECK = 16, FRAMES_PER_LAG = 4 };

/* A free motion whose squared size has changed by this factor has shown its trend. */
#define CLEAR_CHANGE 1e14

/* ---- Growth: the rate at which a free motion dies away */

typedef struct {
    wide first_size, first_time; /* once the slowest mode leads, if the run lasts that long */
    wide size, time;
    mask live;
} growth_state;

/* Returns whether any lane goes on. */
INLINE bool watch_growth(growth_state *g, const body_vector *body, const gf_pd_frame_clock *clock)
{
    const axis_state *s = &body->axes[0];
    const wide borne = s->integral / body->k;
    g->size = choose(g->live, s->x * s->x + s->v * s->v / body->k + borne * borne, g->size);
    g->time = choose(g->live, splat(clock->now), g->time);
    g->live = both(below(splat(1 / CLEAR_CHANGE), g->size), below(g->size, splat(CLEAR_CHANGE)));
    return any(g->live);
}

static void run_growth(gf_pd_frames_job *job, fleet *all)
{
    growth_state growth[VECTORS];
    start_free(all, job);
    FOR_LIVE(n, all)
    {
        all->bodies[n].axes[0].x = splat(1);
        growth[n] =
            (growth_state){splat(1), splat(0), splat(1), splat(0), below(splat(0), splat(1))};
    }
    gf_pd_timing timing = job->loop->timing;
    timing.hitch = 0;
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(&timing);
    while (all->live_count > 0 && clock.frames < GROWTH_FRAMES) {
        for (int i = 0; i < FRAMES_PER_CHECK; i++) {
            const gf_pd_frame frame = gf_pd_frame_clock_next(&clock);
            advance_all(all, &frame, 1);
        }
        int kept = 0;
        FOR_LIVE(n, all)
        {
            growth_state *g = &growth[n];
            if (watch_growth(g, &all->bodies[n], &clock))
                all->live[kept++] = n;
            if (clock.frames == SETTLING_IN) {
                g->first_size = choose(g->live, g->size, g->first_size);
                g->first_time = choose(g->live, g->time, g->first_time);
            }
        }
        all->live_count = kept;
    }
    for (int lane = 0; lane < job->count; lane++) {
        const growth_state *g = &growth[lane / WIDTH];
        /* Only a motion that lasted to the end is sure to have run long after it settled in. */
        const bool lasted = got(&g->time, lane) == clock.now && clock.frames == GROWTH_FRAMES;
        const double size = fmax(fmin(got(&g->size, lane), 1e300), 1e-300);
        const double shrunk = log((lasted ? got(&g->first_size, lane) : 1) / size) / 2;
        const double time = got(&g->time, lane) - (lasted ? got(&g->first_time, lane) : 0);
        job->lanes[lane].measured_decay = fabs(shrunk) > 1 ? shrunk / time : GF_NULL;
    }
}

/* ---- The step response, as gf_pd_track measures it */

typedef struct {
    wide rest, span, until; /* a lane runs for `span` after the last disturbance */
    wide t, error, rise_started, rise_ended, entered_band, peak, peak_time, trough, trough_time;
    wide iae, ise, itae, saturated_time, top_speed;
} step_state;

static void start_step(step_state *steps, const fleet *all, const gf_pd_frames_job *job)
{
    FOR_LIVE(n, all)
    steps[n] = (step_state){.rest = all->bodies[n].axes[0].x + job->loop->step,
                            .error = splat(-1),
                            .rise_started = splat(GF_NULL),
                            .rise_ended = splat(GF_NULL),
                            .entered_band = splat(GF_NULL),
                            .peak = splat(-1),
                            .trough = splat(-1)};
    for (int lane = 0; lane < lanes_in(job); lane++) {
        const gf_pd_modes *modes = &lane_of(job, lane)->modes;
        const double span =
            gf_pd_is_stable(job->loop, modes->test)
                ? GF_PD_TIME_CONSTANTS_TO_REST * gf_pd_time_constant(job->loop, modes)
                : 0;
        put(&steps[lane / WIDTH].span, lane, span);
        put(&steps[lane / WIDTH].until, lane, span);
    }
}

INLINE void note_passing(wide *time, mask now, const step_state *s, wide t, wide error, wide level)
{
    if (any(now))
        *time = choose(now, s->t + (t - s->t) * (level - s->error) / (error - s->error), *time);
}

INLINE void track_error(step_state *s, wide t, wide error)
{
    const wide start = splat(GF_PD_RISE_START), end = splat(GF_PD_RISE_END),
               band = splat(GF_PD_BAND);
    const wide before = magnitude(s->error), now = magnitude(error), half = (t - s->t) * 0.5;
    note_passing(&s->rise_started, unless(below(s->peak, start), below(error, start)), s, t, error,
                 start);
    note_passing(&s->rise_ended, unless(below(s->peak, end), below(error, end)), s, t, error, end);
    note_passing(&s->entered_band, unless(below(band, before), below(band, now)), s, t, error,
                 choose(below(s->error, splat(0)), -band, band));
    s->peak_time = choose(below(s->peak, error), t, s->peak_time);
    s->peak = larger(s->peak, error);
    s->trough_time = choose(below(error, s->trough), t, s->trough_time);
    s->trough = smaller(s->trough, error);
    s->iae += half * (before + now);
    s->ise += half * (before * before + now * now);
    s->itae += half * (s->t * before + t * now);
    s->t = t;
    s->error = error;
}

/* Returns whether any lane goes on. */
INLINE bool watch_step(step_state *s, body_vector *body, double now, double per_step,
                       bool hitch_to_come)
{
    const mask live = below(s->t, s->until);
    const axis_state *axis = &body->axes[0];
    track_error(s, choose(live, splat(now), s->t),
                choose(live, (axis->x - s->rest) * per_step, s->error));
    s->saturated_time = choose(live, body->saturated_time, s->saturated_time);
    s->top_speed = choose(live, larger(s->top_speed, magnitude(axis->v)), s->top_speed);
    const mask disturbed = below(splat(hitch_to_come ? -1 : 0), body->saturated + body->capped);
    s->until = choose(both(live, disturbed), now + s->span, s->until);
    body->capped = splat(0);
    return any(below(s->t, s->until));
}

static void finish_step(gf_pd_frames_lane *out, const step_state *s, int lane)
{
    const double error = got(&s->error, lane);
    out->tracker =
        (gf_pd_tracker){got(&s->t, lane),
                        error,
                        got(&s->rise_started, lane),
                        got(&s->rise_ended, lane),
                        fabs(error) <= GF_PD_BAND ? got(&s->entered_band, lane) : GF_NULL,
                        got(&s->peak, lane),
                        got(&s->peak_time, lane),
                        got(&s->trough, lane),
                        got(&s->trough_time, lane),
                        got(&s->iae, lane),
                        got(&s->ise, lane),
                        got(&s->itae, lane)};
    out->saturated_time = got(&s->saturated_time, lane);
    out->top_speed = got(&s->top_speed, lane);
}

static void run_step(gf_pd_frames_job *job, fleet *all)
{
    const gf_pd_loop *loop = job->loop;
    step_state steps[VECTORS];
    start_hovering(all, job);
    start_step(steps, all, job);
    all->goal[0] = loop->step;
    const double per_step = 1 / loop->step;
    const double end = gf_or_default(loop->duration, GF_NONE) - 1e-9 * loop->timing.frame;
    const int64_t most_frames = isnan(loop->duration) ? GF_PD_LONGEST_RUN : GF_MAX_FRAMES;
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(&loop->timing);
    while (all->live_count > 0 && clock.now < end && clock.frames < most_frames) {
        const gf_pd_frame frame = gf_pd_frame_clock_next(&clock);
        advance_all(all, &frame, 1);
        const bool hitch_to_come = loop->timing.hitch > 0 && !clock.hitched;
        int kept = 0;
        FOR_LIVE(n, all)
        if (watch_step(&steps[n], &all->bodies[n], clock.now, per_step, hitch_to_come))
            all->live[kept++] = n;
        all->live_count = kept;
    }
    for (int lane = 0; lane < job->count; lane++)
        finish_step(&job->lanes[lane], &steps[lane / WIDTH], lane);
}

/* ---- Following the config's track */

typedef struct {
    wide squares, worst_square, lagged[GF_PD_TRIAL_LAGS];
} track_state;

/* From the track's first point, with up first. */
static void target_at(const gf_pd_model *model, double t, size_t *index, double target[3])
{
    const gf_vec3 moved =
        gf_vec3_sub(gf_pd_track_at(&model->config, t, index), model->config.track[0].position);
    for (int a = 0; a < 3; a++)
        target[a] = gf_pd_component(moved, (gf_pd_axis)((model->up + a) % 3));
}

INLINE wide squared_distance(const body_vector *body, const double target[3], wide sag)
{
    const wide x = target[0] - sag - body->axes[0].x, y = target[1] - body->axes[1].x,
               z = target[2] - body->axes[2].x;
    return x * x + y * y + z * z;
}

static void run_track(gf_pd_frames_job *job, fleet *all)
{
    const gf_pd_config *config = &job->model->config;
    track_state tracks[VECTORS];
    wide sags[VECTORS]; /* which are no part of the lag */
    double lags[GF_PD_TRIAL_LAGS];
    size_t index = 0, lagged_index[GF_PD_TRIAL_LAGS] = {0};
    start_hovering(all, job);
    memset(tracks, 0, sizeof tracks);
    FOR_LIVE(n, all)
    sags[n] = -all->bodies[n].axes[0].x;
    for (int i = 0; i < GF_PD_TRIAL_LAGS; i++)
        lags[i] = gf_pd_trial_lag(i);

    const double end = fmin(config->track[config->track_count - 1].t, config->duration) -
                       job->loop->timing.frame / 2;
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(&job->loop->timing);
    do {
        const gf_pd_frame frame = gf_pd_frame_clock_next(&clock);
        advance_all(all, &frame, 3);
        target_at(job->model, clock.now, &index, all->goal);
        FOR_LIVE(n, all)
        {
            const wide square = squared_distance(&all->bodies[n], all->goal, splat(0));
            tracks[n].squares += square * frame.length;
            tracks[n].worst_square = larger(tracks[n].worst_square, square);
        }
        for (int i = 0; clock.frames % FRAMES_PER_LAG == 0 && i < GF_PD_TRIAL_LAGS; i++) {
            double earlier[3];
            target_at(job->model, clock.now - lags[i], &lagged_index[i], earlier);
            FOR_LIVE(n, all)
            tracks[n].lagged[i] +=
                squared_distance(&all->bodies[n], earlier, sags[n]) * frame.length;
        }
    } while (clock.now < end);

    for (int lane = 0; lane < job->count; lane++) {
        const track_state *s = &tracks[lane / WIDTH];
        double lagged[GF_PD_TRIAL_LAGS];
        for (int i = 0; i < GF_PD_TRIAL_LAGS; i++)
            lagged[i] = got(&s->lagged[i], lane);
        job->lanes[lane].tracking =
            (gf_pd_track_result){sqrt(got(&s->squares, lane) / clock.now),
                                 sqrt(got(&s->worst_square, lane)), gf_pd_best_lag(lagged)};
    }
}

static void run_frames(gf_pd_frames_job *job)
{
    fleet all;
    if (job->task == GF_PD_GROWTH)
        run_growth(job, &all);
    else if (job->task == GF_PD_STEP)
        run_step(job, &all);
    else
        run_track(job, &all);
}
