/* Grid search with multi-start refinement. Settling time jumps wherever a swing enters the band,
 * so no gradient leads to the best gains: a grid covers the whole plane, and ever finer patches
 * close in on each of its best cells. */
#include "core/text/number.h"
#include "pd/tune/tune_problem.h"

/* Gains are rounded before they are judged, so that those which are printed are those
 * which passed. */
enum { DIGITS = 4 };
enum { MOST_SEEDS = 24, PATCH_SIDE = 7, PATCH = PATCH_SIDE * PATCH_SIDE, ZOOMS = 6 };
enum { FINE_SIDE = 160, MIDDLE_SIDE = 80, COARSE_SIDE = 40 };
enum { MANY_PERIODS = 3000, MOST_PERIODS = 100000 };

#define LEAST_RATIO 0.08
#define GREATEST_RATIO 20.0

/* How long a response is given to settle, in its own least time; and that, again, at each depth. */
#define HORIZON_FACTOR 10

/* Damping away from a feel's own costs this share of the settling time, per unit of
 * its logarithm. */
#define RATIO_COST 0.1

static gf_pd_candidate candidate_at(const gf_pd_tune_problem *problem, gf_vec2 logarithms)
{
    const double omega = exp(logarithms.x), ratio = exp(logarithms.y);
    const double kp = gf_round_to(problem->scale * omega * omega, DIGITS);
    return (gf_pd_candidate){
        {kp, gf_round_to(2 * problem->scale * ratio * omega / problem->kd_unit, DIGITS),
         isinf(problem->integral_time) ? problem->ki
                                       : gf_round_to(kp / problem->integral_time, DIGITS)}};
}

static gf_vec2 place_of(const gf_pd_tune_problem *problem, gf_pd_gains gains)
{
    return (gf_vec2){log(gf_pd_natural_frequency(gains, problem->scale)),
                     log(gf_pd_damping_ratio(gains, problem->scale) * problem->kd_unit)};
}

/* About how long the move takes at full force or at full speed. */
static double travel_time(const gf_pd_loop *loop)
{
    const double thrust = fmax(loop->limit - gf_pd_hover(loop), 1e-3 * loop->limit);
    const double move =
        fmax(2 * sqrt(fabs(loop->step) / thrust), fabs(loop->step) / loop->linear_speed / 4);
    return move * loop->wall_period / loop->period;
}

/* No gains could move the body in much less time than this. */
static double least_time(const gf_pd_tune_problem *problem, const gf_pd_loop *loop)
{
    const double hitch = loop->timing.hitch > 0 ? loop->timing.hitch_time + loop->timing.hitch : 0;
    const double lag = problem->cases[0].model.config.actuator_lag;
    const double fading = isinf(problem->integral_time) ? 0 : problem->integral_time;
    return fmax(
        fmax(travel_time(loop), 6 * ((1 + loop->delay) * loop->wall_period * loop->parts + lag)) +
            hitch,
        fmax(fmax(problem->bounds[GF_PD_LEAST_SETTLING], problem->quick_enough), fading));
}

/* A move that cannot be made in the longest run is given up at once. */
static double duration_for(const gf_pd_loop *loop, double horizon)
{
    const double longest = MOST_PERIODS * loop->wall_period;
    return travel_time(loop) > 2 * longest ? loop->wall_period : fmin(horizon, longest);
}

/* The grid is coarser where a candidate costs more: along a track, in a very slow response, in a
 * turn that may need the full body, or on the frames kernel. */
static int side_for(const gf_pd_tune_problem *problem, const gf_pd_case *one)
{
    const gf_pd_loop *loop = &one->loop;
    if (one->model.config.track_count > 0 ||
        least_time(problem, loop) > MANY_PERIODS * loop->wall_period ||
        (loop->kind == GF_PD_ROTATION && isfinite(loop->linear_speed)))
        return COARSE_SIDE;
    return loop->regular && loop->lag == 0 ? FINE_SIDE : MIDDLE_SIDE;
}

bool gf_pd_evaluate_grid(gf_pd_tune_problem *problem, int depth, const gf_run *run, gf_arena *arena,
                         gf_pd_gain_grid *grid)
{
    double horizon = 0, stiffest = GF_NONE;
    int side = FINE_SIDE;
    for (size_t i = 0; i < problem->case_count; i++) {
        const gf_pd_loop *loop = &problem->cases[i].loop;
        horizon = fmax(horizon, least_time(problem, loop) * pow(HORIZON_FACTOR, 1 + depth));
        /* No explicit loop is stable beyond k = 4 (see loop.h), and the others change little past
         * 100. */
        const double most_k = loop->controller == GF_PD_EXPLICIT ? 4 : 100 / loop->joint_share;
        stiffest =
            fmin(stiffest, sqrt(most_k / gf_pd_per_period(loop, (gf_pd_gains){problem->scale}).kp));
        side = (int)fmin(side, side_for(problem, &problem->cases[i]));
    }
    for (size_t i = 0; i < problem->case_count; i++)
        problem->cases[i].loop.duration = duration_for(&problem->cases[i].loop, horizon);

    const int seeds = side == FINE_SIDE ? MOST_SEEDS : side == MIDDLE_SIDE ? MOST_SEEDS / 3 : 3;
    side >>= depth;
    const gf_vec2 low = {log(3 / horizon), log(LEAST_RATIO)};
    const gf_vec2 high = {log(gf_clamp(stiffest, 6 / horizon, 1e7)), log(GREATEST_RATIO)};
    *grid = (gf_pd_gain_grid){
        problem, gf_arena_alloc(arena, (size_t)(side * side) * sizeof(gf_pd_candidate)), side,
        gf_vec2_scale(gf_vec2_sub(high, low), 1.0 / (side - 1)), seeds};
    if (!grid->cells)
        return false;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            grid->cells[row * side + column] =
                candidate_at(problem, (gf_vec2){low.x + row * grid->spacing.x,
                                                low.y + column * grid->spacing.y});
    gf_pd_evaluate_candidates(problem, grid->cells, (size_t)side * (size_t)side, run);
    return true;
}

typedef struct {
    double hard, soft, wished, cost;
    gf_pd_candidate candidate;
} ranked;

static ranked rank(const gf_pd_gain_grid *grid, const gf_pd_candidate *candidate, unsigned hard,
                   unsigned soft)
{
    const gf_pd_tune_problem *problem = grid->problem;
    const double off = isnan(problem->preferred_ratio)
                           ? 0
                           : place_of(problem, candidate->gains).y - log(problem->preferred_ratio);
    const double time = candidate->worst[GF_PD_MOST_SETTLING], enough = problem->quick_enough;
    const double cost = problem->objective != GF_PD_MOST_SETTLING
                            ? candidate->worst[problem->objective]
                        : time < enough ? enough * enough / time
                                        : time;
    return (ranked){gf_pd_violation(problem, candidate, hard),
                    gf_pd_violation(problem, candidate, soft),
                    gf_pd_violation(problem, candidate, grid->wishes),
                    cost * (1 + RATIO_COST * fabs(off)), *candidate};
}

static bool is_better(const ranked *a, const ranked *b)
{
    return a->hard != b->hard       ? a->hard < b->hard
           : a->soft != b->soft     ? a->soft < b->soft
           : a->wished != b->wished ? a->wished < b->wished
                                    : a->cost < b->cost;
}

/* The best cells, best first; returns how many. */
static int choose_seeds(const gf_pd_gain_grid *grid, unsigned hard, unsigned soft,
                        ranked seeds[MOST_SEEDS + 1])
{
    int count = 0;
    for (int i = 0; i < grid->side * grid->side; i++) {
        if (!grid->cells[i].settles)
            continue;
        const ranked next = rank(grid, &grid->cells[i], hard, soft);
        int place = count;
        for (; place > 0 && is_better(&next, &seeds[place - 1]); place--)
            seeds[place] = seeds[place - 1];
        seeds[place] = next;
        count += count < grid->seeds;
    }
    return count;
}

gf_pd_candidate gf_pd_refine(const gf_pd_gain_grid *grid, unsigned hard, unsigned soft,
                             const gf_run *run)
{
    const gf_pd_tune_problem *problem = grid->problem;
    ranked seeds[MOST_SEEDS + 1] = {{0}};
    const int count = choose_seeds(grid, hard, soft, seeds);
    gf_pd_candidate patches[MOST_SEEDS * PATCH];
    gf_vec2 spacing = grid->spacing;
    for (int zoom = 0; zoom < ZOOMS; zoom++) {
        spacing = gf_vec2_scale(spacing, 0.5);
        for (int i = 0; i < count * PATCH; i++) {
            const int across = i % PATCH / PATCH_SIDE - PATCH_SIDE / 2,
                      along = i % PATCH_SIDE - PATCH_SIDE / 2;
            patches[i] = candidate_at(
                problem, gf_vec2_add(place_of(problem, seeds[i / PATCH].candidate.gains),
                                     (gf_vec2){across * spacing.x, along * spacing.y}));
        }
        gf_pd_evaluate_candidates(problem, patches, (size_t)count * PATCH, run);
        for (int i = 0; i < count * PATCH; i++) {
            const ranked next = rank(grid, &patches[i], hard, soft);
            if (is_better(&next, &seeds[i / PATCH]))
                seeds[i / PATCH] = next;
        }
    }
    for (int i = 1; i < count; i++)
        if (is_better(&seeds[i], &seeds[0]))
            seeds[0] = seeds[i];
    return seeds[0].candidate;
}

gf_pd_pareto_front gf_pd_pareto_front_of(const gf_pd_gain_grid *grid, gf_pd_constraint constraint,
                                         double from, double to)
{
    const gf_pd_tune_problem *problem = grid->problem;
    double quickest[GF_PD_FRONT_POINTS];
    for (int i = 0; i < GF_PD_FRONT_POINTS; i++)
        quickest[i] = GF_NULL;
    const double spacing = (to - from) / (GF_PD_FRONT_POINTS - 1);
    for (int i = 0; i < grid->side * grid->side; i++) {
        const gf_pd_candidate *cell = &grid->cells[i];
        const double place = fmax(0, ceil((cell->worst[constraint] - from) / spacing));
        if (place < GF_PD_FRONT_POINTS &&
            gf_pd_violation(problem, cell,
                            problem->constraints & GF_PD_CONSTRAINT(GF_PD_NO_CHATTER)) == 0)
            quickest[(int)place] = fmin(quickest[(int)place], cell->worst[GF_PD_MOST_SETTLING]);
    }
    gf_pd_pareto_front front = {0};
    double so_far = GF_NULL;
    for (int i = 0; spacing > 0 && i < GF_PD_FRONT_POINTS; i++) {
        so_far = fmin(so_far, quickest[i]);
        if (!isnan(so_far))
            front.points[front.count++] = (gf_vec2){from + i * spacing, so_far};
    }
    return front;
}
