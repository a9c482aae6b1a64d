/* Unit quaternions. */
#ifndef GF_PD_MODEL_QUAT_H
#define GF_PD_MODEL_QUAT_H

#include "core/math/vector.h"
#include "pd/model/engine.h"

#define GF_PD_QUAT_IDENTITY ((gf_quat){0, 0, 0, 1})

static inline gf_vec3 gf_pd_along(gf_pd_axis axis, double length)
{
    return (gf_vec3){axis == GF_PD_X ? length : 0, axis == GF_PD_Y ? length : 0,
                     axis == GF_PD_Z ? length : 0};
}

static inline double gf_pd_component(gf_vec3 vector, gf_pd_axis axis)
{
    return axis == GF_PD_X ? vector.x : axis == GF_PD_Y ? vector.y : vector.z;
}

/* Each component within plus or minus `bound`. */
static inline gf_vec3 gf_pd_clamp_axes(gf_vec3 vector, double bound)
{
    return isinf(bound)
               ? vector
               : (gf_vec3){gf_clamp(vector.x, -bound, bound), gf_clamp(vector.y, -bound, bound),
                           gf_clamp(vector.z, -bound, bound)};
}

static inline gf_quat gf_pd_quat_from(gf_vec3 vector, double w)
{
    return (gf_quat){vector.x, vector.y, vector.z, w};
}

static inline gf_quat gf_pd_quat_inverse(gf_quat q)
{
    return (gf_quat){-q.x, -q.y, -q.z, q.w};
}

gf_quat gf_pd_quat_product(gf_quat a, gf_quat b); /* b, and then a */
gf_quat gf_pd_quat_normalize(gf_quat q);
gf_vec3 gf_pd_rotate(gf_quat q, gf_vec3 vector);

/* A turn about `turn` by its length in radians. */
gf_quat gf_pd_quat_of_rotation_vector(gf_vec3 turn);

/* The turn in world axes that takes `from` to `to`, the short way round. */
gf_vec3 gf_pd_rotation_vector(gf_quat from, gf_quat to);

gf_quat gf_pd_quat_of_euler(gf_vec3 degrees, gf_pd_euler_order order);

#endif
