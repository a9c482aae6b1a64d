#include "export/pd/code.h"
#include "core/embedded.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "export/template.h"

#include <stdlib.h>

const char *const gf_pd_target_names[] = {"unreal", "unity", "godot", "godot3", NULL};

const gf_pd_target_row gf_pd_targets[] = {
    [GF_PD_TO_UNREAL] = {GF_PD_UNREAL,
                         {"PdController.h", "PdDrive.h", "HoverSprings.h"},
                         "\t\tFVector",
                         "",
                         .sets_spin_cap = true,
                         .not_run = "was never compiled or run"},
    [GF_PD_TO_UNITY] = {GF_PD_UNITY,
                        {"PdController.cs", "PdDrive.cs", "HoverSprings.cs"},
                        "        new Vector3",
                        "f",
                        .sets_inertia = true,
                        .sets_spin_cap = true,
                        .not_run = "was compiled only against a stand-in, and never run in Unity"},
    [GF_PD_TO_GODOT] = {GF_PD_GODOT,
                        {"pd_controller.gd", "pd_drive.gd", "hover_springs.gd"},
                        "\tVector3",
                        "",
                        .sets_inertia = true},
    [GF_PD_TO_GODOT3] = {GF_PD_GODOT,
                         {"pd_controller.gd", NULL, "hover_springs.gd"},
                         "\tVector3",
                         ""},
};

typedef struct {
    const gf_pd_exported *exported;
    const gf_pd_model *model;
    const gf_pd_target_row *target;
    GF_ARRAY(gf_template_variable) variables;
    gf_arena arena;
} code_writer;

/* `text` is NULL to leave the variable unset. */
static void set_text(code_writer *writer, const char *name, const char *text)
{
    const gf_template_variable variable = {name, gf_arena_text(&writer->arena, text)};
    writer->arena.failed |= !GF_PUSH(&writer->variables, variable);
}

static void set_flag(code_writer *writer, const char *name, bool set)
{
    set_text(writer, name, set ? "" : NULL);
}

/* A literal that all the languages read as a float. */
static gf_short_text literal(double value)
{
    const gf_digits digits = gf_format_exact(gf_round_to(value, 9));
    return gf_format_short("%s%s", digits.text, strpbrk(digits.text, ".e") ? "" : ".0");
}

static void set_number(code_writer *writer, const char *name, double value)
{
    set_text(writer, name, isfinite(value) ? literal(value).text : NULL);
}

static gf_short_text components(gf_vec3 v, const char *suffix)
{
    return gf_format_short("%s%s, %s%s, %s%s", literal(v.x).text, suffix, literal(v.y).text, suffix,
                           literal(v.z).text, suffix);
}

static const char *template_text(const code_writer *writer, const char *kind)
{
    const char *target = gf_pd_target_names[writer->exported->to];
    return gf_embedded(gf_format_short("pdtune/builtin/%s_%s.txt", target, kind).text)->data;
}

static void describe_body(code_writer *writer)
{
    const gf_pd_config *config = &writer->model->config, *given = &writer->model->given;
    const gf_vec3 inertia = writer->model->inertia;
    const gf_short_text moments =
        gf_format_short(", and an inertia of (%.4g, %.4g, %.4g)", inertia.x, inertia.y, inertia.z);
    set_text(writer, "assumes",
             gf_format_short("a gravity of %g, a linear damping of %g and an angular one of %g%s",
                             config->gravity, config->damping, config->angular_damping,
                             gf_pd_assumes_inertia(writer->exported) ? moments.text : "")
                 .text);
    set_text(writer, "body", template_text(writer, "body"));
    set_text(writer, "rate", gf_format_rounded(config->physics_rate, 6).text);
    set_text(writer, "dt", gf_format_rounded(1 / config->physics_rate, 6).text);
    set_number(writer, "mass", config->mass);
    set_text(writer, "inertia",
             gf_pd_has_shape(given) ? components(inertia, writer->target->suffix).text : NULL);
    set_number(writer, "damping", given->damping);
    set_number(writer, "angular_damping", given->angular_damping);
    set_number(writer, "spin_cap",
               isinf(given->max_angular_velocity) ? 1e18 : given->max_angular_velocity);
}

static void describe_position(code_writer *writer)
{
    const gf_pd_config *config = &writer->model->config;
    const bool sums = config->ki > 0;
    const double lift = config->gravity_feedforward ? config->mass * config->gravity : 0;
    set_number(writer, "kp", config->kp);
    set_number(writer, "kd", config->kd);
    set_number(writer, "ki", sums ? config->ki : GF_NULL);
    set_number(writer, "integral_limit", sums ? config->integral_limit : GF_NULL);
    set_number(writer, "limit", config->force_limit);
    set_number(writer, "force_min", config->force_min);
    set_number(writer, "gravity", config->gravity_feedforward ? config->gravity : GF_NULL);
    set_number(writer, "first_lift", fmin(lift, config->force_limit));
    set_flag(writer, "acceleration", config->mode == GF_PD_ACCELERATION);
    set_flag(writer, "windup",
             sums && (isfinite(config->force_limit) || isfinite(config->force_min)));
}

static void describe_rotation(code_writer *writer)
{
    const gf_pd_config *config = &writer->model->config;
    const bool sums = config->rotation_ki > 0,
               accelerates = config->rotation_mode == GF_PD_ACCELERATION;
    const gf_vec3 to_torque = accelerates ? writer->model->inertia : (gf_vec3){1, 1, 1};
    set_number(writer, "rotation_kp", config->rotation_kp);
    set_number(writer, "rotation_kd", config->rotation_kd);
    set_number(writer, "rotation_ki", sums ? config->rotation_ki : GF_NULL);
    set_number(writer, "rotation_integral_limit", sums ? config->rotation_integral_limit : GF_NULL);
    set_number(writer, "torque_limit", config->torque_limit);
    set_text(writer, "axis_kp",
             components(gf_vec3_scale(to_torque, gf_or_default(config->rotation_kp, 0)), "").text);
    set_text(writer, "axis_kd",
             components(gf_vec3_scale(to_torque, gf_or_default(config->rotation_kd, 0)), "").text);
    set_flag(writer, "rotation_acceleration", accelerates);
    set_flag(writer, "rotation_windup", sums && isfinite(config->torque_limit));
}

/* What both loops share. A loop is timed if its code uses the length of the step. */
static void describe_law(code_writer *writer)
{
    const gf_pd_config *config = &writer->model->config;
    const bool plain = config->controller == GF_PD_EXPLICIT && !config->kd_per_step,
               on_error = config->derivative == GF_PD_ON_ERROR, lags = config->actuator_lag > 0;
    set_flag(writer, "plain", plain);
    set_flag(writer, "stable", config->controller == GF_PD_STABLE);
    set_flag(writer, "kd_per_step", config->kd_per_step);
    set_flag(writer, "on_error", on_error);
    set_number(writer, "lag", lags ? config->actuator_lag : GF_NULL);
    set_flag(writer, "timed_force", !plain || on_error || lags || config->ki > 0);
    set_flag(writer, "timed_torque", !plain || on_error || lags || config->rotation_ki > 0);
    set_flag(writer, "needs_inertia", !plain || config->rotation_mode == GF_PD_ACCELERATION);
    set_flag(writer, "clamps_axes",
             isfinite(config->integral_limit) || isfinite(config->rotation_integral_limit));
}

static void describe_springs(code_writer *writer)
{
    const gf_pd_rig *rig = &writer->exported->rig;
    gf_buffer mounts = {0};
    for (size_t i = 0; i < rig->springs.count; i++)
        gf_buffer_printf(&mounts, "%s%s(%s),", i ? "\n" : "", writer->target->vector,
                         components(rig->springs.mounts[i].at, writer->target->suffix).text);
    set_text(writer, "mounts", gf_buffer_text(&mounts));
    writer->arena.failed |= mounts.failed;
    gf_buffer_free(&mounts);
    set_number(writer, "ride_height", rig->config.ride_height);
    set_number(writer, "ray_length", rig->config.ray_length);
    set_flag(writer, "world_rays", rig->config.ray_direction == GF_PD_RAY_WORLD);
    set_flag(writer, "pull", rig->config.pull);
}

void gf_pd_write_code(const gf_pd_exported *exported, gf_buffer *code)
{
    static const char *const kinds[] = {"controller", "drive", "hover"};
    code_writer writer = {exported, &exported->rig.model, &gf_pd_targets[exported->to]};
    describe_body(&writer);
    describe_position(&writer);
    describe_rotation(&writer);
    describe_law(&writer);
    describe_springs(&writer);
    set_text(&writer, NULL, NULL);
    code->failed |= writer.arena.failed;
    if (!code->failed)
        gf_fill_template(template_text(&writer, kinds[exported->kind]), writer.variables.items,
                         code);
    free(writer.variables.items);
    gf_arena_free(&writer.arena);
}
