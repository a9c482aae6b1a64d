#include "pd/kernel/frames.h"

#define SHORTEST_LAG 0.005 /* s */
#define LAG_RATIO 1.3

void gf_pd_find_modes(gf_pd_frames_job *job, gf_simd simd)
{
    if (job->loop->uneven) {
        job->task = GF_PD_GROWTH;
        gf_pd_kernels_for(simd)->frames(job);
    }
    for (gf_pd_frames_lane *lane = job->lanes; lane < job->lanes + job->count; lane++) {
        gf_pd_pole poles[GF_PD_MAX_POLES];
        poles[0] = (gf_pd_pole){0};
        gf_pd_poles_of(job->loop, lane->gains, poles);
        lane->modes = (gf_pd_modes){gf_pd_test_roots(job->loop, lane->gains), poles[0].decay_rate,
                                    poles[0].frequency};
        if (job->loop->uneven && !isnan(lane->measured_decay)) {
            lane->modes.test.trend = lane->measured_decay > 0 ? GF_PD_DECAYS : GF_PD_GROWS;
            lane->modes.decay_rate = lane->measured_decay;
        }
    }
}

gf_pd_modes gf_pd_modes_of(const gf_pd_model *model, const gf_pd_loop *loop, gf_pd_gains gains)
{
    gf_pd_frames_lane lane = {gains};
    gf_pd_find_modes(&(gf_pd_frames_job){.model = model, .loop = loop, .count = 1, .lanes = &lane},
                     GF_SIMD_SCALAR);
    return lane.modes;
}

double gf_pd_trial_lag(int index)
{
    return index == 0 ? 0 : SHORTEST_LAG * pow(LAG_RATIO, index - 1);
}

double gf_pd_best_lag(const double squares[GF_PD_TRIAL_LAGS])
{
    int least = 1;
    while (least < GF_PD_TRIAL_LAGS - 1 && !(squares[least] < squares[least + 1]))
        least++;
    if (least == GF_PD_TRIAL_LAGS - 1)
        return GF_NULL;
    const double a = gf_pd_trial_lag(least - 1), b = gf_pd_trial_lag(least),
                 c = gf_pd_trial_lag(least + 1);
    const double before = (squares[least] - squares[least - 1]) / (b - a);
    const double after = (squares[least + 1] - squares[least]) / (c - b);
    return after > before ? fmax(0, (a + b) / 2 - before / (after - before) * (c - a) / 2) : 0;
}
