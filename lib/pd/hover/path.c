/* The path of a body on ray springs, step by step, and what is measured along it. */
#include "pd/hover/advice.h"
#include "pd/hover/rest.h"
#include "pd/kernel/metrics.h"
#include "pd/model/body.h"

#define AT_REST 1e-6 /* of the ride height */

typedef struct {
    const gf_pd_rig *rig;
    gf_pd_body body;
    gf_pd_ride ride;
    double rest_clearances[GF_PD_MOST_MOUNTS];

    /* The body's offset is the furthest that any mount is from its clearance at rest. */
    double t, offset, greatest_offset, last_away;
} journey;

static void start_journey(journey *trip, const gf_pd_rig *rig)
{
    const gf_pd_config *config = &rig->model.config;
    *trip = (journey){rig,
                      {&rig->model,
                       {.position = config->start,
                        .velocity = config->start_velocity,
                        .rotation = config->start_rotation,
                        .angular_velocity = config->start_angular_velocity}},
                      {GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL, GF_NULL}};
    const gf_pd_springs level = gf_pd_endless_springs(&rig->springs);
    for (size_t i = 0; i < level.count; i++)
        trip->rest_clearances[i] = gf_pd_cast_ray(&level, i, &rig->rest.state).clearance;
}

static void watch_settling(journey *trip, double t, double offset)
{
    trip->greatest_offset = fmax(trip->greatest_offset, offset);
    const double band =
        fmax(GF_PD_BAND * trip->greatest_offset, AT_REST * trip->rig->config.ride_height);
    if (offset > band)
        trip->last_away = t;
    else if (trip->offset > band)
        trip->last_away = t - (t - trip->t) * (band - offset) / (trip->offset - offset);
    trip->t = t;
    trip->offset = offset;
}

static void watch(journey *trip, double t)
{
    gf_pd_ride *ride = &trip->ride;
    if (!isnan(ride->bottomed_at))
        return;
    bool touches = false;
    double offset = 0;
    for (size_t i = 0; i < trip->rig->springs.count; i++) {
        const gf_pd_ray ray = gf_pd_cast_ray(&trip->rig->springs, i, &trip->body.state);
        touches |= !isnan(ray.distance);
        offset = fmax(offset, fabs(ray.clearance - trip->rest_clearances[i]));
        ride->least_clearance = fmin(ride->least_clearance, ray.clearance);
    }
    if (gf_pd_uprightness(&trip->rig->springs, trip->body.state.rotation) < 0)
        ride->overturned_at = fmin(ride->overturned_at, t);
    if (ride->least_clearance < 0)
        ride->bottomed_at = t;
    else if (touches)
        ride->touched_at = fmin(ride->touched_at, t);
    else if (ride->touched_at < t)
        ride->airborne_at = fmin(ride->airborne_at, t);
    watch_settling(trip, t, offset);
}

/* Gives `row` the force and torque of the frame's first step. */
static void advance(journey *trip, const gf_pd_frame *frame, gf_pd_state *row)
{
    const int64_t steps = frame->ticks * frame->substeps;
    gf_pd_wrench wrench = {0};
    for (int64_t step = 0; step < steps; step++) {
        if (step == 0 || trip->rig->model.timing.per_step)
            wrench = gf_pd_spring_wrench(&trip->rig->springs, &trip->body.state);
        if (step == 0) {
            row->force = trip->body.state.force = wrench.force;
            row->torque = trip->body.state.torque = wrench.torque;
        }
        gf_pd_body_move(&trip->body, wrench.force, frame->h);
        gf_pd_body_turn(&trip->body, wrench.torque, frame->h);
        watch(trip, row->t + frame->length * (double)(step + 1) / (double)steps);
    }
}

/* A swing passes through the band too, so the body must have stayed there for half of the slowest.
 */
static double settling_time(const journey *trip, const gf_pd_hover_modes *modes)
{
    double slowest = GF_NONE;
    for (int mode = 0; mode < GF_PD_MODES; mode++)
        slowest = fmin(slowest, modes->frequency[mode]);
    const bool stayed = trip->t - trip->last_away >= 0.5 / slowest;
    const bool crashed = !isnan(trip->ride.bottomed_at) || !isnan(trip->ride.overturned_at);
    return modes->stable && stayed && !crashed ? trip->last_away : GF_NULL;
}

static gf_pd_hover_result result_of(const gf_pd_rig *rig, const gf_pd_hover_modes *modes,
                                    const gf_pd_ride *ride)
{
    const double rests = rig->rest.footing == GF_PD_RESTS ? 1 : GF_NULL;
    const double tilt = acos(fmin(1, gf_pd_uprightness(&rig->springs, rig->rest.state.rotation)));
    gf_pd_hover_result result = {
        .stable = modes->stable,
        .rest_height = rests * gf_pd_component(rig->rest.state.position, rig->model.up),
        .rest_clearance = rests * rig->rest.clearance,
        .rest_tilt_deg = rests * round(1e5 * gf_degrees(tilt)) / 1e5,
        .limiting_mode = modes->limiting,
        .lowest_stable_rate = modes->lowest_stable_rate,
        .least_clearance = ride->least_clearance,
        .settling_time = ride->settling_time,
        .kp = rig->springs.kp,
        .kd = rig->springs.kd,
        .ride_height = rig->springs.ride_height,
    };
    memcpy(result.frequency, modes->frequency, sizeof result.frequency);
    memcpy(result.damping_ratio, modes->damping_ratio, sizeof result.damping_ratio);
    return result;
}

bool gf_pd_simulate_rig(const gf_pd_rig *rig, gf_findings *findings, gf_pd_observer *observe,
                        void *context, gf_pd_hover_result *result, gf_error *error)
{
    const gf_pd_timing *timing = &rig->model.timing;
    const double duration = rig->model.config.duration;
    gf_pd_hover_modes modes;
    if (!gf_pd_check_duration(timing, duration * (double)rig->springs.count, error) ||
        !gf_pd_find_hover_modes(rig, &modes, error))
        return false;

    journey trip;
    start_journey(&trip, rig);
    watch(&trip, 0);
    gf_pd_frame_clock clock = gf_pd_frame_clock_start(timing);
    while (clock.now <= duration + 1e-3 * timing->frame) {
        gf_pd_state row = trip.body.state;
        row.t = clock.now;
        const gf_pd_frame frame = gf_pd_frame_clock_next(&clock);
        advance(&trip, &frame, &row);
        if (observe && !observe(context, &row))
            break;
    }
    trip.ride.settling_time = settling_time(&trip, &modes);

    gf_pd_advise_rig(rig, &modes, findings);
    if (modes.stable)
        gf_pd_advise_ride(rig, &trip.ride, findings);
    *result = result_of(rig, &modes, &trip.ride);
    return true;
}

bool gf_pd_simulate_hover(const gf_pd_config *config, const gf_pd_hover_config *hover,
                          const gf_run *run, gf_pd_observer *observe, void *context,
                          gf_pd_hover_result *result, gf_error *error)
{
    const gf_run used = run ? *run : gf_default_run();
    gf_pd_rig rig;
    return gf_pd_rig_resolve(config, hover, used.seed, &rig, error) &&
           gf_pd_simulate_rig(&rig, used.findings, observe, context, result, error);
}
