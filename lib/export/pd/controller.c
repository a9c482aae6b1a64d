#include "export/pd/controller.h"
#include "export/pd/code.h"
#include "export/pd/port.h"
#include "pd/findings.h"
#include "pd/hover/advice.h"
#include "pd/response/advice.h"

const gf_field gf_pd_export_fields[] = {
    {GF_FIELD(gf_pd_export_options, to), .initial = "auto", .choices = gf_pd_target_names,
     .help = "The engine to write for; godot is Godot 4. Auto is the config's engine."},
    {0},
};

static bool choose_target(const gf_pd_config *config, gf_pd_exported *exported, gf_error *error)
{
    const gf_pd_engine engine = config->engine == GF_PD_GODOT_JOLT ? GF_PD_GODOT : config->engine;
    for (size_t i = 0; exported->to == GF_PD_TO_AUTO && i < GF_COUNT(gf_pd_targets); i++)
        if (gf_pd_targets[i].engine == engine)
            exported->to = (gf_pd_export_target)i;
    if (exported->to == GF_PD_TO_AUTO)
        return gf_fail(error,
                       "say which engine to write for: `to` takes unreal, unity, godot or godot3");
    if (exported->kind == GF_PD_AS_JOINT && config->derivative == GF_PD_ON_ERROR)
        return gf_fail(error, "the exported joint is not told its target's velocity; give "
                              "`derivative=measurement`, or `controller=stable`");
    exported->file_name = gf_pd_targets[exported->to].file_names[exported->kind];
    return exported->file_name ||
           gf_fail(
               error,
               "no joint drive is written for Godot 3; give `controller=stable`, or `to=godot`");
}

/* Godot 4 has two back ends, and only Jolt's joints have springs. */
static gf_pd_engine engine_there(const gf_pd_config *config, const gf_pd_exported *exported)
{
    const bool jolt = config->engine == GF_PD_GODOT_JOLT || exported->kind == GF_PD_AS_JOINT;
    return exported->to == GF_PD_TO_GODOT && jolt ? GF_PD_GODOT_JOLT
                                                  : gf_pd_targets[exported->to].engine;
}

static bool resolve(const gf_pd_config *config, const gf_pd_hover_config *hover,
                    gf_pd_export_kind kind, int64_t seed, gf_pd_rig *rig, gf_error *error)
{
    if (kind == GF_PD_AS_RAY_SPRINGS)
        return gf_pd_rig_resolve(config, hover, seed, rig, error);
    return gf_pd_resolve(config, seed, &rig->model, error) &&
           (rig->model.has_rotation || gf_pd_require_gains(&rig->model, GF_PD_POSITION, error));
}

/* About what the gains were tuned for, and a script cannot set. */
static void advise_assumptions(const gf_pd_exported *exported, gf_findings *findings)
{
    const gf_pd_model *model = &exported->rig.model;
    const gf_pd_target_row *target = &gf_pd_targets[exported->to];
    const bool shaped = gf_pd_has_shape(&model->given);
    const double usual_gravity = model->engine->gravity * model->metre;
    if (fabs(model->config.gravity - usual_gravity) > 0.01 * usual_gravity)
        gf_findings_add(findings, GF_PD_FINDING(EXPORT_ASSUMES),
                        GF_EVIDENCE(GF_FIGURE("gravity", model->config.gravity)),
                        "The gains are for a gravity of %g, and the engine's own is %g.\nSet it in "
                        "the project, or on the body.",
                        model->config.gravity, usual_gravity);
    if (gf_pd_assumes_inertia(exported) && !(shaped && target->sets_inertia))
        gf_findings_add(
            findings, GF_PD_FINDING(EXPORT_ASSUMES), NULL,
            "The code is for an inertia of (%.4g, %.4g, %.4g), and does not set it.\n%s",
            model->inertia.x, model->inertia.y, model->inertia.z,
            shaped ? "Give the body a collision shape that has it."
                   : "That is a ball one metre across; for another body give `sphere_radius`, "
                     "`box_size` or `inertia`.");
    if (!target->sets_spin_cap && isfinite(model->given.max_angular_velocity))
        gf_findings_add(findings, GF_PD_FINDING(EXPORT_ASSUMES), NULL,
                        "The gains are for a spin of at most %g rad/s, and the code sets no "
                        "cap.\nSet it in the project.",
                        model->given.max_angular_velocity);
}

static void advise_port(const gf_pd_model *model, const gf_pd_exported *exported,
                        gf_findings *findings)
{
    const gf_pd_config *there = &exported->rig.model.config;
    const char *name = gf_pd_target_names[exported->to],
               *not_run = gf_pd_targets[exported->to].not_run;
    const bool springs = exported->kind == GF_PD_AS_RAY_SPRINGS;
    const gf_pd_loop loop = gf_pd_loop_of(model, GF_PD_POSITION);
    if (!loop.continuous && fabs(loop.period * there->physics_rate - 1) > 1e-6)
        gf_findings_add(
            findings, GF_PD_FINDING(RATE_DIFFERS),
            GF_EVIDENCE(GF_FIGURE("physics_rate", there->physics_rate)),
            "The controller was analysed at %.4g Hz, and will run at %.4g Hz in %s.\nSee how "
            "it moves there with pdtune %s `engine=%s`.",
            1 / loop.period, there->physics_rate, name, springs ? "hover" : "step",
            gf_pd_engine_names[there->engine]);
    if (not_run)
        gf_findings_add(
            findings, GF_PD_FINDING(EXPORT_NOT_RUN), GF_EVIDENCE(GF_WORD("to", name)),
            "The %s code follows that engine's documented API, but %s.\nTo check it, %s.", name,
            not_run,
            springs ? "turn on its logging and compare the path with pdtune hover"
                    : "log a move in the game and run pdtune fit on the log");
}

/* About how the gains will do there. */
static bool advise_gains(const gf_pd_exported *exported, gf_findings *findings, gf_error *error)
{
    gf_pd_hover_modes modes;
    if (exported->kind != GF_PD_AS_RAY_SPRINGS)
        gf_pd_advise_body(&exported->rig.model, findings);
    else if (gf_pd_find_hover_modes(&exported->rig, &modes, error))
        gf_pd_advise_rig(&exported->rig, &modes, findings);
    else
        return false;
    return true;
}

bool gf_pd_export(const gf_pd_config *config, const gf_pd_hover_config *hover,
                  const gf_pd_export_options *options, const gf_run *run, gf_pd_exported *exported,
                  gf_buffer *code, gf_error *error)
{
    const gf_pd_export_kind kind = gf_pd_has_springs(hover)            ? GF_PD_AS_RAY_SPRINGS
                                   : config->controller == GF_PD_DRIVE ? GF_PD_AS_JOINT
                                                                       : GF_PD_AS_SCRIPT;
    *exported = (gf_pd_exported){options->to, kind};
    gf_pd_rig here = {0};
    if (!gf_fields_check(gf_pd_export_fields, options, error) ||
        !resolve(config, hover, kind, run->seed, &here, error) ||
        !choose_target(config, exported, error))
        return false;

    const gf_pd_engine engine = engine_there(config, exported);
    const gf_pd_config there = gf_pd_port_config(&here.model, engine);
    gf_buffer mounts = {0};
    const gf_pd_hover_config springs = gf_pd_port_springs(&here, hover, engine, &mounts);
    const bool ok = resolve(&there, &springs, kind, run->seed, &exported->rig, error) &&
                    advise_gains(exported, run->findings, error);
    exported->rig.config.mounts = NULL;
    gf_buffer_free(&mounts);
    if (!ok)
        return false;
    gf_pd_write_code(exported, code);
    advise_port(&here.model, exported, run->findings);
    advise_assumptions(exported, run->findings);
    return !code->failed || gf_fail_memory(error);
}
