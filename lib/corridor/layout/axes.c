#include "corridor/layout/axes.h"
#include "corridor/layout/geometry.h"

const char *const gf_corridor_engine_names[] = {"plan", "unreal", "unity", "godot", NULL};

const gf_field gf_corridor_axes_fields[] = {
    {GF_FIELD(gf_corridor_axes, engine), .initial = "plan", .choices = gf_corridor_engine_names,
     .help = "The axes and handedness of transforms, traces and logs. plan is z up, right-handed."},
    {GF_FIELD(gf_corridor_axes, units), .initial = "auto", .choices = gf_length_unit_names,
     .help = "Their unit, and that of a saved .json or .obj: cm for unreal, else m. Parameters are "
             "always in metres."},
    {0},
};

gf_length_unit gf_corridor_length_unit(gf_corridor_axes axes)
{
    _Static_assert((int)GF_CORRIDOR_CENTIMETRES == (int)GF_CENTIMETRES, "the units are the same");
    if (axes.units != GF_CORRIDOR_ENGINE_UNITS)
        return (gf_length_unit)axes.units;
    return axes.engine == GF_CORRIDOR_UNREAL ? GF_CENTIMETRES : GF_METRES;
}

double gf_corridor_per_metre(gf_corridor_axes axes)
{
    return gf_units_per_metre(gf_corridor_length_unit(axes));
}

bool gf_corridor_y_is_up(gf_corridor_axes axes)
{
    return axes.engine == GF_CORRIDOR_UNITY || axes.engine == GF_CORRIDOR_GODOT;
}

/* Whether the engine's second level axis runs with the plan's y, or against it. */
static double sideways(gf_corridor_axes axes)
{
    return axes.engine == GF_CORRIDOR_UNREAL || axes.engine == GF_CORRIDOR_GODOT ? -1 : 1;
}

static double scaled(gf_corridor_axes axes, double metres)
{
    return nearbyint(metres * 1e6) / (1e6 / gf_corridor_per_metre(axes)) + 0.0;
}

gf_vec3 gf_corridor_to_engine(gf_corridor_axes axes, gf_vec2 point, double height)
{
    const double x = scaled(axes, point.x), side = scaled(axes, sideways(axes) * point.y);
    const double up = scaled(axes, height);
    return gf_corridor_y_is_up(axes) ? (gf_vec3){x, up, side} : (gf_vec3){x, side, up};
}

gf_vec2 gf_corridor_from_engine(gf_corridor_axes axes, gf_vec3 point)
{
    const double side = sideways(axes) * (gf_corridor_y_is_up(axes) ? point.z : point.y);
    return (gf_vec2){point.x / gf_corridor_per_metre(axes), side / gf_corridor_per_metre(axes)};
}

double gf_corridor_yaw_deg(gf_corridor_axes axes, gf_vec2 direction)
{
    const bool left_handed = axes.engine == GF_CORRIDOR_UNREAL || axes.engine == GF_CORRIDOR_UNITY;
    const double yaw = gf_corridor_rounded(
        gf_degrees(atan2(left_handed ? -direction.y : direction.y, direction.x)));
    return yaw == -180 ? 180 : yaw;
}
