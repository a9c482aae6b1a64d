/* `sweep`, and the batch function that it shares with `step --vary`. */
#include "pd/response/step.h"
#include "recordings.h"

#include <inttypes.h>

#define PD_GAINS "kp|kd|frequency|rotation_kp|rotation_kd|rotation_frequency"
#define PD_FORMS "damping_ratio|smooth_time|rotation_damping_ratio"
#define SUM_GAINS "ki|rotation_ki"

/* The counts of the default grid give round values. */
enum { KP_COUNT = 77, KD_COUNT = 97, PLANTS = 16 };

/* All of a combination but its gains. */
typedef struct {
    gf_pd_model model;
    gf_pd_loop loop;
    bool valid;
} plant;

static void resolve_plant(plant *resolving, const settings *given)
{
    gf_error ignored;
    resolving->valid =
        gf_pd_resolve_checked(&given->model, given->common.seed, &resolving->model, &ignored);
    if (resolving->valid) {
        resolving->loop = gf_pd_loop_of(&resolving->model, given->model.loop);
        resolving->valid = gf_pd_check_step(&resolving->loop, &ignored);
    }
}

/* The parameters that need no new plant. Where one could be refused, the model must see it. */
static const char *gain_names(const gf_pd_config *config)
{
    return config->controller == GF_PD_DRIVE ? PD_GAINS "|" PD_FORMS
           : config->kd_per_step             ? PD_GAINS "|" SUM_GAINS
                                             : PD_GAINS "|" PD_FORMS "|" SUM_GAINS;
}

static void run_batch(gf_cursor *cursor, size_t count, const gf_run *run, void *results,
                      bool *valid)
{
    const settings *given = cursor->settings;
    const uint32_t other_axes = ~gf_cursor_axes(cursor, gain_names(&given->model));
    gf_pd_stepper stepper;
    gf_pd_stepper_start(&stepper, run->simd);
    plant plants[PLANTS];
    plant *current = NULL;
    bool stale = true;
    for (size_t i = 0; i < count; i++, gf_cursor_next(cursor)) {
        stale |= (cursor->changed & other_axes) != 0;
        valid[i] = cursor->invalid == 0;
        if (!valid[i])
            continue;
        if (stale) {
            if (current == &plants[PLANTS - 1]) /* the waiting candidates point at the plants */
                gf_pd_stepper_flush(&stepper);
            current = current && current < &plants[PLANTS - 1] ? current + 1 : plants;
            resolve_plant(current, given);
            stale = !current->valid;
        }
        const gf_pd_gains gains =
            current->valid ? gf_pd_gains_of(&given->model, current->loop.kind, current->loop.scale)
                           : (gf_pd_gains){0};
        valid[i] = gains.kp > 0 && isfinite(gains.kp + gains.kd);
        if (valid[i])
            gf_pd_stepper_add(&stepper, &current->model, &current->loop, gains,
                              (gf_pd_step_result *)results + i);
    }
    gf_pd_stepper_flush(&stepper);
}

static const gf_field summary_fields[] = {
    {GF_FIELD(gf_pd_sweep_summary, candidates), .help = "combinations tried"},
    {GF_FIELD(gf_pd_sweep_summary, stable_count), .help = "those that come to rest"},
    {GF_FIELD_AS("settles_count", gf_pd_sweep_summary, verdicts[GF_PD_SETTLES]),
     .help = "those that do so without chatter"},
    {0},
};

static void tally(void *whole, const void *row)
{
    gf_pd_sweep_add(whole, row);
}

/* Where the gains that were given lie on the heat maps, in every form that an axis may have. */
static void mark_present_gains(gf_call *call)
{
    settings present = *(const settings *)gf_call_unvaried(call);
    gf_pd_model model;
    gf_error ignored;
    if (!gf_pd_resolve(&present.model, call->run.seed, &model, &ignored))
        return;
    present.model = model.config;
    gf_call_mark_settings(call, &present, "these gains");
}

static bool load_recordings(gf_call *call, void *untyped, gf_arena *arena, gf_error *error)
{
    settings *shared = untyped;
    if (gf_call_varies(call, "frame_times|track") ||
        (shared->track.track && gf_call_varies(call, "loop|units|up|engine")))
        return gf_fail(error, "one sweep reads its recordings once, in one engine's units and "
                              "axes; to compare them, use pdtune step with --vary");
    return gf_pd_load_recordings(&shared->track, call->reading, call->run.findings, arena,
                                 &shared->model, error);
}

static void report_summary(gf_call *call, const void *whole)
{
    const settings *given = call->settings;
    const gf_pd_sweep_summary *all = whole;
    const gf_short_text closest = gf_format_short(
        " The closest to the track without chatter is kp %.4g, kd %.4g, with an RMS error of %.3g.",
        all->closest.kp, all->closest.kd, all->least_rms_error);
    const gf_short_text best = gf_format_short(
        " The quickest without chatter is kp %.4g, kd %.4g, which settles in %.3g s.", all->best_kp,
        all->best_kd, all->best_settling_time);
    gf_report_verdict(call->report, "%" PRId64 " of %" PRId64 " candidates are stable.%s",
                      all->stable_count, all->candidates,
                      all->closest.kp > 0 ? closest.text
                      : all->best_kp > 0  ? best.text
                                          : "");
    mark_present_gains(call);

    gf_pd_config config = given->model;
    gf_pd_set_gains(&config, config.loop,
                    (gf_pd_gains){1, 1, 0}); /* the grid's first may be invalid */
    gf_pd_model model;
    gf_error ignored;
    if (!gf_pd_resolve(&config, call->run.seed, &model, &ignored))
        return;
    gf_report_unit(call->report, "length", gf_pd_unit_of(&model, config.loop));
    gf_report_unit(call->report, "distance", gf_pd_unit_of(&model, GF_PD_POSITION));
    gf_pd_advise_model(&model, config.loop == GF_PD_ROTATION, call->run.findings);
}

const gf_batch step_batch = {sizeof(gf_pd_step_result),
                             run_batch,
                             summary_fields,
                             sizeof(gf_pd_sweep_summary),
                             tally,
                             report_summary,
                             load_recordings};

/* Around the present stiffness, or 10 rad/s; and from a tenth of critical damping to well
 * past it. */
static void default_grid(const void *untyped, gf_buffer *axes)
{
    const settings *given = untyped;
    gf_pd_model model;
    gf_error ignored;
    const bool resolved = gf_pd_resolve(&given->model, 1, &model, &ignored);
    const gf_pd_loop_kind loop = given->model.loop;
    const double scale = resolved ? gf_pd_gain_scale(&model, loop) : given->model.mass;
    const double present = gf_pd_gains_of(&given->model, loop, scale).kp;
    const gf_pd_loop timed = resolved ? gf_pd_loop_of(&model, loop) : (gf_pd_loop){0};
    const double kp = present > 0 ? present : 100 * scale,
                 critical = 2 * sqrt(kp * scale) / gf_pd_kd_unit(&timed);
    const char *prefix = loop == GF_PD_ROTATION ? "rotation_" : "";
    gf_buffer_printf(axes, "%skp=%.3g:%.3g:%d\n%skd=%.3g:%.3g:%d\n", prefix, kp / 5, 4 * kp,
                     KP_COUNT, prefix, critical / 10, 2.5 * critical, KD_COUNT);
}

const gf_command sweep_command = {
    .name = "sweep",
    .summary = "The step response over a grid of gains, or of anything else.",
    .description = "Runs step for every combination of --vary, by default a grid of kp and kd "
                   "around the present gains, on all cores. Each row equals what step gives. With "
                   "--top, memory does not grow with the grid.",
    .example = "--preset hover-robot --where 'overshoot_percent<1' --sort settling_time --top 5",
    .sections = LOOP_SECTIONS | GF_SECTION(DURATION) | GF_SECTION(TRACK),
    .essentials = "engine|mass|kp|kd|force_limit|controller|fps|step|loop|track",
    FRAME_AND_TRACK_LOGS,
    .results = step_results,
    .run = run_step,
    .plotted = "settling_time|overshoot_percent|verdict|feel",
    .tabulated = "verdict|feel|rise_time|settling_time|overshoot_percent|steady_state_error",
    .batch = &step_batch,
    .default_grid = default_grid,
};
