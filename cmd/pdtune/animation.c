/* Step responses played side by side: a ball that rises to its target, or a needle that turns. */
#include "pd/response/step.h"
#include "pdtune.h"

#define SHORTEST_ANIMATION 1.5 /* s */
#define NEEDLE 0.45            /* of a lane's width */
#define FURTHEST_SHOWN 2       /* from the target, in steps; a diverging ball leaves the picture */
enum { MOST_FRAMES = 300000 };

static gf_vec2 needle_tip(int lane, double angle)
{
    return (gf_vec2){lane + NEEDLE * sin(angle), NEEDLE * cos(angle)};
}

static gf_panel *start_stage(gf_report *report, bool turning)
{
    gf_panel *stage = turning ? gf_report_panel(report, "A turn to the grey line", "", "")
                              : gf_report_panel(report, "A move to the grey line", "",
                                                "moved from the start ({length})");
    gf_panel_options(stage, GF_ANIMATED | (turning ? GF_EQUAL_AXES : 0));
    if (turning) {
        gf_panel_range(stage, GF_Y_AXIS, -0.5, 0.5);
        gf_panel_tick(stage, GF_Y_AXIS, 0, "");
    }
    return stage;
}

static void draw_target(gf_panel *stage, int lane, bool turning, double target)
{
    const gf_vec2 from = turning ? (gf_vec2){lane, 0} : (gf_vec2){lane - NEEDLE, target};
    const gf_vec2 to = turning ? needle_tip(lane, target) : (gf_vec2){lane + NEEDLE, target};
    gf_series *line = gf_panel_series(stage, GF_LINE, GF_GREY, NULL);
    gf_series_add(line, from.x, from.y);
    gf_series_add(line, to.x, to.y);
}

static bool pose(gf_series *body, int lane, const gf_pd_loop *loop, double t, double moved)
{
    if (loop->kind == GF_PD_ROTATION)
        return gf_series_pose(body, t, (gf_vec2[]){{lane, 0}, needle_tip(lane, moved)}, 2);
    const bool in_sight = fabs(moved - loop->step) <= FURTHEST_SHOWN * fabs(loop->step);
    return gf_series_pose(body, t, &(gf_vec2){lane, in_sight ? moved : GF_NULL}, 1);
}

void animate_step(gf_call *call, const gf_pd_config *config, const char *label)
{
    gf_pd_model model;
    gf_pd_loop loop;
    gf_pd_gains gains;
    gf_error ignored;
    const bool turning = config->loop == GF_PD_ROTATION;
    gf_panel *stage = start_stage(call->report, turning);
    if (!stage ||
        !gf_pd_loop_from_config(config, call->run.seed, &model, &loop, &gains, &ignored) ||
        !gf_pd_check_step(&loop, &ignored))
        return;
    const gf_pd_step_result result = gf_pd_step_of(&model, &loop, gains);
    gf_panel_play_for(stage, gf_or_default(loop.duration, fmax(SHORTEST_ANIMATION,
                                                               response_window(&loop, &result))));

    const int lane = gf_panel_lane(stage, label);
    draw_target(stage, lane, turning, loop.step + gf_or_default(gf_pd_sag(&loop, gains), 0));
    gf_series *body = gf_panel_series(stage, turning ? GF_THICK_LINE : GF_BALLS,
                                      gf_nth_colour((size_t)lane), NULL);
    gf_pd_axis_sim sim;
    gf_pd_axis_sim_start(&sim, &model, &loop, gains);
    const double start = sim.position;
    gf_pd_axis_sim_move_target(&sim, loop.step);

    /* Past its own end, since the run beside it may last longer. */
    while (pose(body, lane, &loop, sim.t, sim.position - start) && sim.clock.frames < MOST_FRAMES)
        gf_pd_axis_sim_advance(&sim);
}
