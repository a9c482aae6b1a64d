/* One companion: a body that lies on the ground or follows an anchor, and the record of
 * how well. */
#ifndef GF_PD_FOLLOW_ROBOT_H
#define GF_PD_FOLLOW_ROBOT_H

#include "pd/follow/scenario.h"
#include "pd/model/body.h"

/* The two ways to be off a pose; angles are degrees. */
enum { GF_PD_DISTANCE, GF_PD_ANGLE, GF_PD_GAPS };

/* Distance and angle from the anchor, over the time spent following. */
typedef struct {
    double time, saturated_time;
    double squares[GF_PD_GAPS], worst[GF_PD_GAPS];
} gf_pd_tracking;

/* A knock is measured against a twin that was never knocked, so the player's own moves do not
 * count. */
typedef struct {
    double t, recovery_time; /* null if it never recovers */
    int robot;
    double peak[GF_PD_GAPS], last_away; /* in distance and in angle */
} gf_pd_knock;

typedef struct {
    gf_pd_body body, twin;
    int anchor; /* or -1 while it is inactive */
    bool inside, knocked;
    double floor, cool_until;
    gf_pd_knock knock;
    gf_pd_tracking tracking;
    double error; /* at the start of the last frame; null while it is inactive */
} gf_pd_robot;

void gf_pd_robot_place(gf_pd_robot *robot, const gf_pd_model *model, const gf_pd_pose *pose,
                       double ground);
void gf_pd_robot_activate(gf_pd_robot *robot, int anchor, const gf_pd_goal *goal);
void gf_pd_robot_drop(gf_pd_robot *robot, double ground);

/* Starts `knock`, if the robot is following. */
void gf_pd_robot_push(gf_pd_robot *robot, const gf_pd_impulse *impulse, double t);
gf_pd_knock gf_pd_robot_knock_so_far(const gf_pd_robot *robot, double t);

/* The frame that starts at `t`. An inactive robot ignores the goal. */
void gf_pd_robot_advance(gf_pd_robot *robot, const gf_pd_frame *frame, const gf_pd_goal *goal,
                         double t);

#endif
