/* The whole companion mechanic: robots that are picked up, follow the player, and are released. */
#ifndef GF_PD_FOLLOW_FOLLOW_H
#define GF_PD_FOLLOW_FOLLOW_H

#include "input/columns/frame_log.h"
#include "pd/follow/player_path.h"
#include "pd/follow/robot.h"

/* Each replaces the scenario's own. */
typedef struct {
    double pickup_radius, cooldown;
    const char *frame_times;
} gf_pd_follow_options;

extern const gf_field gf_pd_follow_fields[];

typedef enum {
    GF_PD_ACTIVATION,
    GF_PD_REFUSAL,
    GF_PD_RELEASE,
    GF_PD_KNOCK,
    GF_PD_EVENT_KINDS
} gf_pd_event_kind;
typedef enum { GF_PD_NO_REASON = -1, GF_PD_COOLING_DOWN, GF_PD_NO_FREE_ANCHOR } gf_pd_refusal;

typedef struct {
    double t;
    gf_pd_event_kind event;
    int robot, anchor; /* the anchor is null if it has none */
    gf_pd_refusal reason;
    gf_vec3 position;
} gf_pd_event;

/* Of one robot or of all, over the time spent following; null if there was none. */
typedef struct {
    int robot;
    double active_time, saturated_time, saturated_percent;
    double rms_error, worst_error, rms_error_deg, worst_error_deg;
} gf_pd_follow_score;

typedef struct {
    int64_t events[GF_PD_EVENT_KINDS], unrecovered;
    gf_pd_follow_score score;
    double worst_recovery_time; /* null if there is no knock, or one without recovery */
    double duration;
} gf_pd_follow_result;

typedef struct {
    bool (*event)(void *context, const gf_pd_event *event); /* returns false to stop early */
    void (*knock)(void *context, const gf_pd_knock *knock); /* once its outcome is known */
    void (*robot)(void *context, const gf_pd_follow_score *score);
    void (*frame)(void *context, double t, gf_vec3 player,
                  const gf_pd_robot *robots); /* may be NULL */
    void *context;
} gf_pd_follow_observer;

/* Puts the options and the config's duration in place of the scenario's, and then the reverse. */
void gf_pd_override_scenario(gf_pd_scenario *scenario, gf_pd_follow_options *options,
                             const gf_pd_config *config);

/* `reading` is for the logs that the scenario names, and may be NULL. */
bool gf_pd_follow(const gf_pd_model *model, const gf_pd_scenario *scenario,
                  const gf_reading *reading, const gf_run *run,
                  const gf_pd_follow_observer *observer, gf_pd_follow_result *result,
                  gf_error *error);

#endif
