/* Ray springs: the ground that they meet, and the force and torque that they give. */
#ifndef GF_PD_HOVER_SPRINGS_H
#define GF_PD_HOVER_SPRINGS_H

#include <gamefeel/pd.h>

#include "pd/model/quat.h"

enum { GF_PD_MOST_MOUNTS = 64 };

typedef struct {
    gf_vec3 at;         /* in the body's axes */
    double least, most; /* of its force */
} gf_pd_mount;

typedef struct {
    gf_pd_mount mounts[GF_PD_MOST_MOUNTS];
    size_t count;
    double kp, kd, ride_height;
    double ray_length; /* GF_NONE makes the ground a level plane that rays find from either side */
    gf_pd_ray_direction direction;
    gf_pd_axis up;
    gf_vec2 kerb;
} gf_pd_springs;

typedef struct {
    gf_vec3 arm, origin; /* from the centre of mass, and in the world */
    gf_vec3 up;          /* the ray goes the other way */
    double clearance;    /* of its origin, above the ground straight below */
    double distance;     /* null if it meets no ground */
    double force;
} gf_pd_ray;

typedef struct {
    gf_vec3 force, torque;
} gf_pd_wrench;

/* The cosine of the body's tilt from level. */
static inline double gf_pd_uprightness(const gf_pd_springs *springs, gf_quat rotation)
{
    return gf_pd_component(gf_pd_rotate(rotation, gf_pd_along(springs->up, 1)), springs->up);
}

double gf_pd_ground_height(const gf_pd_springs *springs, double x);
gf_pd_ray gf_pd_cast_ray(const gf_pd_springs *springs, size_t mount, const gf_pd_state *state);
gf_pd_wrench gf_pd_spring_wrench(const gf_pd_springs *springs, const gf_pd_state *state);

#endif
