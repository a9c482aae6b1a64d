#include "pd/model/config.h"

const char *const gf_pd_engine_names[] = {"generic", "continuous", "physx",  "jolt",   "rapier",
                                          "bullet",  "box2d",      "godot",  "unreal", "unity",
                                          "unity2d", "godot-jolt", "box2d3", NULL};
const char *const gf_pd_controller_names[] = {"explicit", "stable", "drive", NULL};
const char *const gf_pd_axis_names[] = {"x", "y", "z", NULL};
const char *const gf_pd_verdict_names[] = {"settles", "oscillates", "chatters", "diverges",
                                           "shakes",  "falls",      NULL};
const char *const gf_pd_feel_names[] = {"snappy", "smooth", "floaty", "springy", "bouncy", NULL};

const char *const gf_pd_up_names[] = {"y", "z", NULL};
static const char *const control_names[] = {"frame", "physics", NULL};
static const char *const mode_names[] = {"force", "acceleration", NULL};
static const char *const derivative_names[] = {"measurement", "error", NULL};
static const char *const loop_names[] = {"position", "rotation", NULL};

#define FIELD(member) GF_FIELD(gf_pd_config, member)
#define ANY_LENGTH GF_RANGE(-GF_PD_LONGEST, GF_PD_LONGEST)
#define ANY_GAIN GF_RANGE(0, 1e15)

const gf_field gf_pd_body_fields[] = {
    {FIELD(engine), .initial = "generic", .choices = gf_pd_engine_names,
     .help = "Whose update rule and defaults to use; generic is plain semi-implicit Euler."},
    {FIELD(units), .initial = "auto", .choices = gf_length_unit_names,
     .help = "The unit of every length; auto is the engine's."},
    {FIELD(up), .initial = "auto", .choices = gf_pd_up_names,
     .help = "The axis that gravity pulls against."},
    {FIELD(gravity), .unit = "{length}/s^2", .initial = "auto", GF_RANGE(0, 1e7),
     .help = "The pull of gravity; auto is the engine's."},
    {FIELD(mass), .unit = "kg", .initial = "1", GF_RANGE(1e-9, 1e12), .help = "The body's mass."},
    {FIELD(damping), .unit = "1/s", .initial = "auto", GF_RANGE(0, 1e6),
     .help = "The engine's linear damping (drag), which acts like more kd. In Godot 4 it is "
             "the body's plus the project's."},
    {FIELD(max_speed), .unit = "{length}/s", .initial = "auto", .flags = GF_MAY_BE_NONE,
     GF_RANGE(1e-6, 1e18), .help = "The engine's cap on speed."},
    {0},
};

const gf_field gf_pd_position_fields[] = {
    {FIELD(kp), .initial = "auto", ANY_GAIN, .replaces = "frequency|smooth_time",
     .help = "Force per unit of distance from the target. More is stiffer, and sags less."},
    {FIELD(kd), .initial = "auto", ANY_GAIN, .replaces = "damping_ratio|half_life|smooth_time",
     .help = "Force per unit of speed. More overshoots less, but needs a higher frame rate."},
    {FIELD(ki), .initial = "0", ANY_GAIN,
     .help = "Force per unit of summed error; the sum pauses at the limit. Removes sag, adds "
             "overshoot."},
    {FIELD(frequency), .unit = "Hz", .initial = "auto", GF_RANGE(1e-6, 1e5),
     .replaces = "smooth_time",
     .help = "Instead of kp: the natural frequency, sqrt(kp / mass) / 2 pi."},
    {FIELD(damping_ratio), .initial = "auto", GF_RANGE(0, 1e4),
     .help = "Instead of kd: 1 is critical, less overshoots, more creeps."},
    {FIELD(half_life), .unit = "s", .initial = "auto", GF_RANGE(1e-5, 1e5),
     .replaces = "smooth_time",
     .help = "Instead of kd: 4 ln 2 mass / kd. Alone, it gives critical damping."},
    {FIELD(smooth_time), .unit = "s", .initial = "auto", GF_RANGE(1e-5, 1e5),
     .help = "Instead of both gains: the time constant of Unity's SmoothDamp."},
    {FIELD(force_limit), .unit = "kg {length}/s^2", .initial = "none", GF_RANGE(0, 1e18),
     .help = "The thrust limit: the greatest length of the force, in either mode."},
    {FIELD(gravity_feedforward), .initial = "false",
     .help = "Add the body's weight to the force, before the limit."},
    {FIELD(derivative), .initial = "measurement", .choices = derivative_names,
     .help = "Whether kd acts on the body's velocity, or on that relative to the target's."},
    {FIELD(mode), .initial = "force", .choices = mode_names,
     .help = "Whether the gains give a force, or an acceleration whatever the mass."},
    {FIELD(controller), .initial = "explicit", .choices = gf_pd_controller_names,
     .help = "For both loops: the plain PD force, stable PD, or the engine's own joint drive."},
    {FIELD(kd_per_step), .initial = "false",
     .help = "The game does not scale its damping by dt: kd and rotation_kd are the share of the "
             "velocity removed in each step."},
    {FIELD(force_min), .unit = "kg {length}/s^2", .initial = "none", GF_RANGE(-1e18, 1e18),
     .help = "The least force along the up axis: 0 for a thruster that only pushes."},
    {FIELD(actuator_lag), .unit = "s", .initial = "0", GF_RANGE(0, 1e3),
     .help = "The time constant with which the force and the torque follow their commands."},
    {FIELD(integral_limit), .initial = "none", GF_RANGE(0, 1e18),
     .help = "The most that the integral term, ki times the summed error, gives on each axis."},
    {0},
};

const gf_field gf_pd_rotation_fields[] = {
    {FIELD(rotation_kp), .initial = "auto", ANY_GAIN, .replaces = "rotation_frequency",
     .help = "Torque per radian from the target, the short way round."},
    {FIELD(rotation_kd), .initial = "auto", ANY_GAIN, .replaces = "rotation_damping_ratio",
     .help = "Torque per radian a second."},
    {FIELD(rotation_ki), .initial = "0", ANY_GAIN, .help = "Torque per unit of summed error."},
    {FIELD(rotation_integral_limit), .initial = "none", GF_RANGE(0, 1e18),
     .help = "The most that the integral term gives about each axis."},
    {FIELD(rotation_frequency), .unit = "Hz", .initial = "auto", GF_RANGE(1e-6, 1e5),
     .help = "Instead of rotation_kp: the natural frequency about the chosen axis."},
    {FIELD(rotation_damping_ratio), .initial = "auto", GF_RANGE(0, 1e4),
     .help = "Instead of rotation_kd."},
    {FIELD(torque_limit), .unit = "kg {distance}^2/s^2", .initial = "none", GF_RANGE(0, 1e18),
     .help = "The greatest length of the torque, in either mode."},
    {FIELD(rotation_mode), .initial = "force", .choices = mode_names,
     .help = "Whether the gains give a torque, or an angular acceleration whatever the inertia."},
    {FIELD(inertia), .unit = "kg {distance}^2", .initial = "auto", GF_RANGE(1e-12, 1e18),
     .replaces = "sphere_radius|box_size",
     .help = "The three principal moments, or one for all; auto takes them from the shape."},
    {FIELD(sphere_radius), .unit = "{distance}", .initial = "auto", GF_RANGE(1e-6, 1e6),
     .replaces = "box_size",
     .help = "Instead of inertia: a solid ball. With no shape at all, it is half a metre."},
    {FIELD(box_size), .unit = "{distance}", .initial = "auto", GF_RANGE(1e-6, 1e6),
     .help = "Instead of inertia: the edges of a solid box."},
    {FIELD(angular_damping), .unit = "1/s", .initial = "auto", GF_RANGE(0, 1e6),
     .help = "The engine's angular damping."},
    {FIELD(max_angular_velocity), .unit = "rad/s", .initial = "auto", .flags = GF_MAY_BE_NONE,
     GF_RANGE(1e-6, 1e18), .help = "The engine's cap on spin."},
    {FIELD(gyroscopic), .initial = "auto", .choices = gf_maybe_choices,
     .help = "Whether an uneven body tumbles; auto is the engine's way."},
    {0},
};

const gf_field gf_pd_timing_fields[] = {
    {FIELD(fps), .unit = "Hz", .initial = "60", .flags = GF_MAY_BE_AUTO, GF_RANGE(0.1, 1e6),
     .help = "The frame rate."},
    {FIELD(dt), .unit = "s", .initial = "auto", GF_RANGE(1e-6, 10), .replaces = "fps|physics_rate",
     .help = "Instead of fps: the step itself, bypassing the engine's own rate and step limit."},
    {FIELD(physics_rate), .unit = "Hz", .initial = "auto", .flags = GF_MAY_BE_NONE,
     GF_RANGE(0.1, 1e6),
     .help = "Step physics at this rate whatever the frame rate (Unity 50, Godot 60); none steps "
             "once a frame."},
    {FIELD(max_dt), .unit = "s", .initial = "auto", .flags = GF_MAY_BE_NONE, GF_RANGE(1e-6, 1e3),
     .help = "The most physics time in one frame; longer frames run in slow motion."},
    {FIELD(substeps), .initial = "auto", GF_RANGE(1, 1000),
     .replaces = "substepping|max_substep_dt|max_substeps",
     .help = "Split every step into this many; auto is 1, or 4 in box2d3."},
    {FIELD(substepping), .initial = "auto", .choices = gf_maybe_choices,
     .help = "Unreal's way to substep; auto is on if either of the next two is given."},
    {FIELD(max_substep_dt), .unit = "s", .initial = "auto", GF_RANGE(1e-5, 10),
     .help = "With substepping, the longest substep; auto is 1/60."},
    {FIELD(max_substeps), .initial = "auto", GF_RANGE(1, 1000),
     .help = "With substepping, the most substeps in a frame; auto is 6."},
    {FIELD(control), .initial = "auto", .choices = control_names,
     .help = "Where the force is computed: once a frame (Tick, Update), or in every physics step."},
    {FIELD(delay_frames), .initial = "auto", GF_RANGE(0, GF_PD_MAX_DELAY),
     .help = "How many runs of the controller pass before its force acts; auto is 0, or fitted."},
    {FIELD(jitter_percent), .initial = "0", GF_RANGE(0, 95),
     .help = "Each frame is up to this much longer or shorter, at random."},
    {FIELD(hitch), .unit = "s", .initial = "0", GF_RANGE(0, 100),
     .help = "The length of one long frame; 0 for none."},
    {FIELD(hitch_time), .unit = "s", .initial = "0.1", GF_RANGE(0, 1e6),
     .help = "When the long frame starts."},
    {0},
};

const gf_field gf_pd_loop_fields[] = {
    {FIELD(loop), .initial = "position", .choices = loop_names,
     .help = "Which controller to analyse. For rotation, lengths in the results are degrees."},
    {FIELD(axis), .initial = "auto", .choices = gf_pd_axis_names,
     .help = "The body axis that the rotation loop turns about; auto is the lightest, which is the "
             "least stable."},
    {0},
};

const gf_field gf_pd_step_fields[] = {
    {FIELD(step), .unit = "{length}", .initial = "auto", ANY_LENGTH,
     .help = "How far the target moves up, or down if negative; auto is one metre."},
    {FIELD(step_deg), .initial = "auto", GF_RANGE(-360, 360),
     .help = "How far the target turns, for the rotation loop; auto is 90."},
    {0},
};

const gf_field gf_pd_duration_fields[] = {
    {FIELD(duration), .unit = "s", .initial = "auto", GF_RANGE(1e-6, 1e9),
     .help =
         "How long to run; auto is until a step has settled, 3 s for a path, or a whole scenario."},
    {0},
};

const gf_field gf_pd_path_fields[] = {
    {FIELD(start), .unit = "{length}", .initial = "0,0,0", ANY_LENGTH,
     .help = "Where the body starts."},
    {FIELD(start_velocity), .unit = "{length}/s", .initial = "0,0,0", ANY_LENGTH,
     .help = "How it is moving then."},
    {FIELD(target), .unit = "{length}", .initial = "auto", ANY_LENGTH,
     .help = "Where it is pulled; auto is one step above the start."},
    {FIELD(start_rotation), .initial = "auto", GF_RANGE(-1e3, 1e3),
     .replaces = "start_rotation_deg",
     .help = "How it is turned at the start, as a quaternion; auto is not at all."},
    {FIELD(start_rotation_deg), .initial = "auto", GF_RANGE(-1e6, 1e6),
     .help = "The same as angles about x, y and z, in the engine's Euler order."},
    {FIELD(target_rotation), .initial = "auto", GF_RANGE(-1e3, 1e3),
     .replaces = "target_rotation_deg",
     .help = "How it should be turned; auto is step_deg about the up axis from the start."},
    {FIELD(target_rotation_deg), .initial = "auto", GF_RANGE(-1e6, 1e6),
     .help = "The same as Euler angles."},
    {FIELD(start_angular_velocity), .unit = "rad/s", .initial = "0,0,0", GF_RANGE(-1e6, 1e6),
     .help = "Its spin at the start, about the world's axes."},
    {0},
};

static const gf_field *const tables[] = {GF_PD_CONFIG_TABLES};

gf_pd_config gf_pd_default_config(void)
{
    gf_pd_config config = {0};
    for (size_t i = 0; i < GF_COUNT(tables); i++)
        gf_fields_init(tables[i], &config);
    return config;
}

static bool check_recordings(const gf_pd_config *config, gf_error *error)
{
    for (size_t i = 0; i < config->frame_count; i++)
        if (!(config->frame_lengths[i] > 0 && isfinite(config->frame_lengths[i])))
            return gf_fail(error, "recorded frame %zu has a length of %g s; it must be above 0",
                           i + 1, config->frame_lengths[i]);
    for (size_t i = 1; i < config->track_count; i++)
        if (!(config->track[i].t > config->track[i - 1].t))
            return gf_fail(
                error, "the times of the track must rise, and that of point %zu does not", i + 1);
    if (config->track_count > 0 && !(config->track_count > 1 && config->track[0].t == 0))
        return gf_fail(error, "a track needs at least two points, the first of them at t = 0");
    if (config->track_count > 0 && config->engine == GF_PD_CONTINUOUS)
        return gf_fail(error, "`track` needs an engine with frames; use `engine=generic`");
    return config->track_count == 0 || config->loop == GF_PD_POSITION ||
           gf_fail(error,
                   "`track` is a path for the position loop; the rotation loop cannot follow one");
}

bool gf_pd_check_ranges(const gf_pd_config *config, gf_error *error)
{
    for (size_t i = 0; i < GF_COUNT(tables); i++)
        if (!gf_fields_check(tables[i], config, error))
            return false;
    return check_recordings(config, error);
}
