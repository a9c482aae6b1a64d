#include "pd/model/quat.h"

static gf_vec3 vector_part(gf_quat q)
{
    return (gf_vec3){q.x, q.y, q.z};
}

gf_quat gf_pd_quat_product(gf_quat a, gf_quat b)
{
    const gf_vec3 u = vector_part(a), v = vector_part(b);
    return gf_pd_quat_from(
        gf_vec3_add(gf_vec3_add(gf_vec3_scale(v, a.w), gf_vec3_scale(u, b.w)), gf_vec3_cross(u, v)),
        a.w * b.w - gf_vec3_dot(u, v));
}

gf_quat gf_pd_quat_normalize(gf_quat q)
{
    const double length = sqrt(gf_vec3_dot(vector_part(q), vector_part(q)) + q.w * q.w);
    return (gf_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

gf_vec3 gf_pd_rotate(gf_quat q, gf_vec3 vector)
{
    const gf_vec3 twice = gf_vec3_scale(gf_vec3_cross(vector_part(q), vector), 2);
    return gf_vec3_add(gf_vec3_add(vector, gf_vec3_scale(twice, q.w)),
                       gf_vec3_cross(vector_part(q), twice));
}

gf_quat gf_pd_quat_of_rotation_vector(gf_vec3 turn)
{
    const double angle = gf_vec3_length(turn);
    return angle > 0 ? gf_pd_quat_from(gf_vec3_scale(turn, sin(angle / 2) / angle), cos(angle / 2))
                     : GF_PD_QUAT_IDENTITY;
}

gf_vec3 gf_pd_rotation_vector(gf_quat from, gf_quat to)
{
    const gf_quat turn = gf_pd_quat_product(to, gf_pd_quat_inverse(from));
    const double sine = gf_vec3_length(vector_part(turn));
    if (sine == 0)
        return (gf_vec3){0, 0, 0};
    const double angle = 2 * atan2(sine, fabs(turn.w));
    return gf_vec3_scale(vector_part(turn), (turn.w < 0 ? -angle : angle) / sine);
}

gf_quat gf_pd_quat_of_euler(gf_vec3 degrees, gf_pd_euler_order order)
{
    const double sign = order == GF_PD_EULER_UNREAL ? -1 : 1;
    const gf_quat x =
        gf_pd_quat_of_rotation_vector(gf_pd_along(GF_PD_X, sign * gf_radians(degrees.x)));
    const gf_quat y =
        gf_pd_quat_of_rotation_vector(gf_pd_along(GF_PD_Y, sign * gf_radians(degrees.y)));
    const gf_quat z = gf_pd_quat_of_rotation_vector(gf_pd_along(GF_PD_Z, gf_radians(degrees.z)));
    return order == GF_PD_EULER_ZXY ? gf_pd_quat_product(y, gf_pd_quat_product(x, z))
                                    : gf_pd_quat_product(z, gf_pd_quat_product(y, x));
}
