#include "export/pd/controller.h"
#include "core/embedded.h"
#include "core/text/number.h"
#include "export/pd/template.h"
#include "pd/findings.h"
#include "pd/response/advice.h"

static const char *const target_names[] = {"unreal", "unity", "godot", "godot3", NULL};

const gf_field gf_pd_export_fields[] = {
    {GF_FIELD(gf_pd_export_options, to), .initial = "auto", .choices = target_names,
     .help = "The engine to write for; godot is Godot 4. Auto is the config's engine."},
    {0},
};

static const struct {
    gf_pd_engine engine;
    const char *file_name, *template_path;
    bool was_run;
} targets[] = {
    [GF_PD_TO_UNREAL] = {GF_PD_UNREAL, "PdController.h", "pdtune/builtin/unreal.txt"},
    [GF_PD_TO_UNITY] = {GF_PD_UNITY, "PdController.cs", "pdtune/builtin/unity.txt"},
    [GF_PD_TO_GODOT] = {GF_PD_GODOT, "pd_controller.gd", "pdtune/builtin/godot.txt"},
    [GF_PD_TO_GODOT3] = {GF_PD_GODOT, "pd_controller.gd", "pdtune/builtin/godot3.txt", true},
};

static bool choose_target(gf_pd_engine engine, gf_pd_export_target *to, gf_error *error)
{
    for (size_t i = 0; *to == GF_PD_TO_AUTO && i < GF_COUNT(targets); i++)
        if (targets[i].engine == engine)
            *to = (gf_pd_export_target)i;
    return *to != GF_PD_TO_AUTO ||
           gf_fail(error, "say which engine to write for: --to unreal, unity, godot or godot3");
}

/* Unity and Godot have a rate of their own. Unreal's fixed step is off until the user chooses one,
 * so it can be the one that the gains were analysed at. */
static double rate_in(const gf_pd_engine_row *engine, const gf_pd_model *model)
{
    const gf_pd_loop loop = gf_pd_loop_of(model, GF_PD_POSITION);
    const bool chosen = isfinite(model->given.physics_rate) || !isnan(model->given.dt);
    if (engine->physics_rate > 0 && !chosen)
        return engine->physics_rate;
    return loop.continuous ? model->config.fps : gf_round_to(1 / loop.period, 9);
}

/* The same body and controller in another engine, with that engine's defaults and units. */
static gf_pd_config moved_to(gf_pd_engine engine, const gf_pd_model *model)
{
    const gf_pd_engine_row *row = gf_pd_engine_row_of(engine);
    const gf_pd_config *from = &model->config;
    const double length = gf_units_per_metre(row->units) / model->metre, area = length * length;
    const double torque = from->rotation_mode == GF_PD_FORCE ? area : 1;
    gf_pd_config to = gf_pd_default_config();
    to.engine = engine;
    to.fps = to.physics_rate = rate_in(row, model);
    to.mass = from->mass;
    to.gravity = model->given.gravity * length;
    to.damping = model->given.damping;
    to.angular_damping = model->given.angular_damping;
    to.inertia =
        (gf_list){3, {model->inertia.x * area, model->inertia.y * area, model->inertia.z * area}};
    gf_pd_set_gains(&to, GF_PD_POSITION, (gf_pd_gains){from->kp, from->kd, from->ki});
    gf_pd_set_gains(&to, GF_PD_ROTATION,
                    (gf_pd_gains){from->rotation_kp * torque, from->rotation_kd * torque,
                                  from->rotation_ki * torque});
    to.force_limit = from->force_limit * length;
    to.torque_limit = from->torque_limit * area;
    to.gravity_feedforward = from->gravity_feedforward;
    to.derivative = from->derivative;
    to.mode = from->mode;
    to.rotation_mode = from->rotation_mode;
    return to;
}

/* A literal that all the languages read as a float; not set if there is no such number. */
static const char *literal(gf_arena *arena, double value)
{
    const gf_digits digits = gf_format_exact(gf_round_to(value, 9));
    return isfinite(value)
               ? gf_arena_printf(arena, "%s%s", digits.text, strpbrk(digits.text, ".e") ? "" : ".0")
               : NULL;
}

static const char *flag(bool set)
{
    return set ? "" : NULL;
}

static void write_code(const gf_pd_exported *exported, gf_buffer *code)
{
    const gf_pd_model *model = &exported->model;
    const gf_pd_config *config = &model->config;
    gf_arena arena = {0};
    const gf_template_variable variables[] = {
        {"rate", gf_arena_text(&arena, gf_format_rounded(config->physics_rate, 6).text)},
        {"dt", gf_arena_text(&arena, gf_format_rounded(1 / config->physics_rate, 6).text)},
        {"mass", literal(&arena, config->mass)},
        {"kp", literal(&arena, config->kp)},
        {"kd", literal(&arena, config->kd)},
        {"ki", config->ki > 0 ? literal(&arena, config->ki) : NULL},
        {"limit", literal(&arena, config->force_limit)},
        {"gravity", config->gravity_feedforward ? literal(&arena, config->gravity) : NULL},
        {"acceleration", flag(config->mode == GF_PD_ACCELERATION)},
        {"on_error", flag(config->derivative == GF_PD_ON_ERROR)},
        {"rotation_kp", literal(&arena, config->rotation_kp)},
        {"rotation_kd", literal(&arena, config->rotation_kd)},
        {"rotation_ki", config->rotation_ki > 0 ? literal(&arena, config->rotation_ki) : NULL},
        {"torque_limit", literal(&arena, config->torque_limit)},
        {"rotation_acceleration", flag(config->rotation_mode == GF_PD_ACCELERATION)},
        {0},
    };
    gf_fill_template(gf_embedded(targets[exported->to].template_path)->data, variables, code);
    code->failed |= arena.failed;
    gf_arena_free(&arena);
}

static void advise(const gf_pd_model *model, const gf_pd_exported *exported, gf_findings *findings)
{
    const gf_pd_config *there = &exported->model.config;
    const char *name = target_names[exported->to];
    gf_pd_advise_body(&exported->model, findings);
    const gf_pd_loop loop = gf_pd_loop_of(model, GF_PD_POSITION);
    if (!loop.continuous && fabs(loop.period * there->physics_rate - 1) > 1e-6)
        gf_findings_add(
            findings, GF_PD_FINDING(RATE_DIFFERS),
            GF_EVIDENCE(GF_FIGURE("physics_rate", there->physics_rate)),
            "The controller was analysed at %.4g Hz, and will run at %.4g Hz in %s.\nSee how "
            "it moves there with pdtune step --engine %s.",
            1 / loop.period, there->physics_rate, name, gf_pd_engine_names[there->engine]);
    if (!targets[exported->to].was_run)
        gf_findings_add(
            findings, GF_PD_FINDING(EXPORT_NOT_RUN), GF_EVIDENCE(GF_WORD("to", name)),
            "The %s code follows that engine's documented API, but was never compiled or run "
            "in it.\nTo check it, run pdtune fit on the log that it prints.",
            name);
}

bool gf_pd_export(const gf_pd_config *config, const gf_pd_export_options *options,
                  const gf_run *run, gf_pd_exported *exported, gf_buffer *code, gf_error *error)
{
    gf_pd_model model;
    exported->to = options->to;
    if (!gf_fields_check(gf_pd_export_fields, options, error) ||
        !gf_pd_resolve(config, run->seed, &model, error) ||
        (!model.has_rotation && !gf_pd_require_gains(&model, GF_PD_POSITION, error)) ||
        !choose_target(config->engine, &exported->to, error))
        return false;
    const gf_pd_config there = moved_to(targets[exported->to].engine, &model);
    if (!gf_pd_resolve(&there, run->seed, &exported->model, error))
        return false;
    exported->file_name = targets[exported->to].file_name;
    write_code(exported, code);
    advise(&model, exported, run->findings);
    return !code->failed || gf_fail_memory(error);
}
