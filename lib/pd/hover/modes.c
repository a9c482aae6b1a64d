/* Modal analysis. The coordinates are scaled by the roots of their inertias, so that the springs
 * give the acceleration -K x - C v. K and C come from central differences of the springs' own law.
 */
#include "pd/hover/modes.h"
#include "pd/hover/rest.h"
#include "pd/model/body.h"

#include <gsl/gsl_eigen.h>

#define NUDGE 1e-5      /* rad, or of the ride height */
#define FREE_BELOW 1e-7 /* of the greatest stiffness */
#define ON_CIRCLE 1e-10 /* how near a pole that neither grows nor decays is to a modulus of 1 */

enum { N = GF_PD_MODES, STATES = 2 * N };

const char *const gf_pd_hover_mode_names[] = {"heave", "roll", "pitch", NULL};

typedef struct {
    const gf_pd_model *model;
    double stiffness[N][N], damping[N][N];
    double shapes[N][N]; /* by mode, and then by coordinate */
    bool is_free[N];
    gsl_eigen_nonsymmv_workspace *solver;
} linear_rig;

/* Each spring stays as it is at rest: working without limits, or stuck at one. */
static gf_pd_springs frozen_springs(const gf_pd_rig *rig)
{
    gf_pd_springs springs = gf_pd_endless_springs(&rig->springs);
    for (size_t i = 0; i < springs.count; i++) {
        gf_pd_mount *mount = &springs.mounts[i];
        const double force = gf_pd_cast_ray(&springs, i, &rig->rest.state).force;
        const bool works = force > mount->least && force < mount->most;
        *mount = (gf_pd_mount){mount->at, works ? -GF_NONE : force, works ? GF_NONE : force};
    }
    return springs;
}

static double inverse_inertia(const gf_pd_rig *rig, gf_pd_hover_mode mode)
{
    const gf_quat rotation = rig->rest.state.rotation;
    const gf_vec3 axis = gf_pd_mode_axis(&rig->springs, rotation, mode);
    return mode == GF_PD_HEAVE
               ? 1 / rig->model.config.mass
               : gf_vec3_dot(axis, gf_pd_apply_inverse_inertia(rig->model.inertia, rotation, axis));
}

static void linearise(const gf_pd_rig *rig, linear_rig *linear)
{
    const gf_pd_springs springs = frozen_springs(rig);
    for (gf_pd_hover_mode moved = GF_PD_HEAVE; moved < GF_PD_MODES; moved++) {
        const double nudge = NUDGE * (moved == GF_PD_HEAVE ? springs.ride_height : 1);
        for (int sign = -1; sign <= 1; sign += 2) {
            const gf_pd_state aside = gf_pd_displaced(&springs, rig->rest.state, moved,
                                                      sign * nudge, 0),
                              moving = gf_pd_displaced(&springs, rig->rest.state, moved, 0,
                                                       sign * nudge);
            for (gf_pd_hover_mode on = GF_PD_HEAVE; on < GF_PD_MODES; on++) {
                const double scale = -sign *
                                     sqrt(inverse_inertia(rig, on) * inverse_inertia(rig, moved)) /
                                     (2 * nudge);
                linear->stiffness[on][moved] += scale * gf_pd_mode_force(&springs, &aside, on);
                linear->damping[on][moved] += scale * gf_pd_mode_force(&springs, &moving, on);
            }
        }
    }
}

static double rayleigh_quotient(double matrix[N][N], const double shape[N])
{
    double sum = 0;
    for (int i = 0; i < N * N; i++)
        sum += shape[i / N] * matrix[i / N][i % N] * shape[i % N];
    return sum;
}

/* Shares the eigenvectors among the names so that each moves its own coordinate most. */
static void name_shapes(double vectors[N][N], double shapes[N][N])
{
    static const int orders[][N] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                    {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    double best = -1;
    for (size_t i = 0; i < GF_COUNT(orders); i++) {
        double fit = 0;
        for (int mode = 0; mode < N; mode++)
            fit += pow(vectors[mode][orders[i][mode]], 2);
        for (int k = 0; fit > best && k < N * N; k++)
            shapes[k / N][k % N] = vectors[k % N][orders[i][k / N]];
        best = fmax(best, fit);
    }
}

static bool find_shapes(linear_rig *linear)
{
    double symmetric[N][N], values[N], vectors[N][N];
    for (int i = 0; i < N * N; i++)
        symmetric[i / N][i % N] =
            (linear->stiffness[i / N][i % N] + linear->stiffness[i % N][i / N]) / 2;
    gsl_eigen_symmv_workspace *solver = gsl_eigen_symmv_alloc(N);
    if (!solver)
        return false;
    gsl_matrix_view matrix = gsl_matrix_view_array(*symmetric, N, N),
                    columns = gsl_matrix_view_array(*vectors, N, N);
    gsl_vector_view eigenvalues = gsl_vector_view_array(values, N);
    gsl_eigen_symmv(&matrix.matrix, &eigenvalues.vector, &columns.matrix, solver);
    gsl_eigen_symmv_free(solver);
    name_shapes(vectors, linear->shapes);
    return true;
}

/* Where the engine takes a coordinate in one period, from a speed and under a held acceleration. */
static gf_vec2 coast(const gf_pd_model *model, gf_pd_loop_kind loop, double period, double speed,
                     double acceleration)
{
    gf_pd_model straight = gf_pd_single_axis_model(model, loop);
    straight.config.max_speed = straight.max_move_per_step = GF_NONE;
    gf_pd_body body = {&straight, .state.velocity.x = speed};
    const int steps = model->timing.per_step ? 1 : gf_pd_substeps_in(&model->timing, period);
    for (int i = 0; i < steps; i++)
        gf_pd_body_move(&body, (gf_vec3){acceleration * straight.config.mass}, period / steps);
    return (gf_vec2){body.state.position.x, body.state.velocity.x};
}

/* The state is the coordinates, and then their speeds. A free mode would have a pole at 1, so it is
 * given a gentle spring of its own. */
static void fill_transition(const linear_rig *linear, double period, double step[STATES][STATES])
{
    for (int i = 0; i < N; i++) {
        const gf_pd_loop_kind loop = i == GF_PD_HEAVE ? GF_PD_POSITION : GF_PD_ROTATION;
        const gf_vec2 moving = coast(linear->model, loop, period, 1, 0),
                      pushed = coast(linear->model, loop, period, 0, 1);
        for (int j = 0; j < N; j++) {
            double held = 0;
            for (int mode = 0; mode < N; mode++)
                held += linear->is_free[mode] * linear->shapes[mode][i] * linear->shapes[mode][j];
            const double k = linear->stiffness[i][j] + held * 0.01 / (period * period),
                         c = linear->damping[i][j] + held * 0.3 / period;
            step[i][j] = (i == j) - pushed.x * k;
            step[i][N + j] = (i == j) * moving.x - pushed.x * c;
            step[N + i][j] = -pushed.y * k;
            step[N + i][N + j] = (i == j) * moving.y - pushed.y * c;
        }
    }
}

/* The mode that an eigenvector's coordinates are most like. `vector` is a column of complex pairs.
 */
static gf_pd_hover_mode mode_of(const linear_rig *linear, double vectors[STATES][STATES][2],
                                int column)
{
    gf_pd_hover_mode likest = GF_PD_HEAVE;
    double most = 0;
    for (gf_pd_hover_mode mode = GF_PD_HEAVE; mode < GF_PD_MODES; mode++) {
        gf_vec2 share = {0, 0};
        for (int i = 0; i < N; i++) {
            share.x += linear->shapes[mode][i] * vectors[i][column][0];
            share.y += linear->shapes[mode][i] * vectors[i][column][1];
        }
        likest = gf_vec2_length(share) > most ? mode : likest;
        most = fmax(most, gf_vec2_length(share));
    }
    return likest;
}

/* Gives the largest modulus among each mode's poles, and returns the mode with the largest of all.
 */
static gf_pd_hover_mode find_moduli(const linear_rig *linear, double period, double moduli[N])
{
    double step[STATES][STATES], poles[STATES][2], vectors[STATES][STATES][2];
    fill_transition(linear, period, step);
    gsl_matrix_view matrix = gsl_matrix_view_array(*step, STATES, STATES);
    gsl_vector_complex_view eigenvalues = gsl_vector_complex_view_array(*poles, STATES);
    gsl_matrix_complex_view columns = gsl_matrix_complex_view_array(**vectors, STATES, STATES);
    const bool solved = gsl_eigen_nonsymmv(&matrix.matrix, &eigenvalues.vector, &columns.matrix,
                                           linear->solver) == 0;

    gf_pd_hover_mode worst = GF_PD_HEAVE;
    for (int mode = 0; mode < N; mode++)
        moduli[mode] = solved ? 0 : GF_NONE;
    for (int i = 0; solved && i < STATES; i++) {
        const gf_pd_hover_mode mode = mode_of(linear, vectors, i);
        moduli[mode] = fmax(moduli[mode], hypot(poles[i][0], poles[i][1]));
        worst = moduli[mode] > moduli[worst] ? mode : worst;
    }
    return worst;
}

static bool is_stable(const linear_rig *linear, double period)
{
    double moduli[N];
    return moduli[find_moduli(linear, period, moduli)] < 1 - ON_CIRCLE;
}

/* The shortest period that is not stable, from one that is: a scan, and then bisection. */
static double first_unstable_period(const linear_rig *linear, double stable)
{
    double unstable = stable;
    for (int i = 0; i < 200 && is_stable(linear, unstable); i++) {
        stable = unstable;
        unstable *= 1.2;
    }
    while (unstable - stable > 1e-9 * stable) {
        const double middle = (stable + unstable) / 2;
        *(is_stable(linear, middle) ? &stable : &unstable) = middle;
    }
    return unstable;
}

static void describe_modes(linear_rig *linear, gf_pd_hover_modes *modes)
{
    double stiffness[N], greatest = 0;
    for (int mode = 0; mode < N; mode++) {
        stiffness[mode] = rayleigh_quotient(linear->stiffness, linear->shapes[mode]);
        greatest = fmax(greatest, stiffness[mode]);
    }
    for (int mode = 0; mode < N; mode++) {
        linear->is_free[mode] = fabs(stiffness[mode]) <= FREE_BELOW * greatest;
        if (linear->is_free[mode] || stiffness[mode] < 0) {
            modes->trend[mode] = linear->is_free[mode] ? GF_PD_MODE_IS_FREE : GF_PD_MODE_TOPPLES;
            continue;
        }
        const double omega = sqrt(stiffness[mode]);
        modes->frequency[mode] = omega / (2 * M_PI);
        modes->damping_ratio[mode] =
            rayleigh_quotient(linear->damping, linear->shapes[mode]) / (2 * omega);
    }
}

static void judge_modes(const linear_rig *linear, gf_pd_hover_modes *modes)
{
    double moduli[N], fastest = 0;
    const gf_pd_hover_mode worst = find_moduli(linear, 1 / modes->rate, moduli);
    bool topples = false;
    for (gf_pd_hover_mode mode = GF_PD_HEAVE; mode < GF_PD_MODES; mode++) {
        if (modes->trend[mode] == GF_PD_MODE_TOPPLES) {
            topples = true;
            modes->limiting = mode;
        } else if (modes->trend[mode] == GF_PD_MODE_DECAYS && moduli[mode] >= 1 - ON_CIRCLE) {
            modes->trend[mode] =
                moduli[mode] > 1 + ON_CIRCLE ? GF_PD_MODE_DIVERGES : GF_PD_MODE_SWINGS;
        }
        fastest =
            fmax(fastest, 2 * M_PI * modes->frequency[mode] * (1 + 2 * modes->damping_ratio[mode]));
    }
    if (topples)
        return;
    modes->stable = moduli[worst] < 1 - ON_CIRCLE;
    modes->limiting = worst;
    const double short_period = 1e-3 / fastest;
    if (fastest > 0 && is_stable(linear, short_period)) {
        const double period = first_unstable_period(linear, short_period);
        modes->lowest_stable_rate = 1 / period;
        modes->limiting = modes->stable ? find_moduli(linear, period, moduli) : worst;
    }
}

bool gf_pd_find_hover_modes(const gf_pd_rig *rig, gf_pd_hover_modes *modes, gf_error *error)
{
    const gf_pd_timing *timing = &rig->model.timing;
    const double dt = rig->model.config.dt;
    *modes =
        (gf_pd_hover_modes){{GF_NULL, GF_NULL, GF_NULL},
                            {GF_NULL, GF_NULL, GF_NULL},
                            .limiting = GF_PD_NO_MODE,
                            .rate = (timing->per_step ? gf_pd_substeps_in(timing, dt) : 1) / dt,
                            .lowest_stable_rate = GF_NULL};
    if (rig->rest.footing != GF_PD_RESTS)
        return true;
    linear_rig linear = {&rig->model, .solver = gsl_eigen_nonsymmv_alloc(STATES)};
    linearise(rig, &linear);
    const bool ok = linear.solver && find_shapes(&linear);
    if (ok) {
        describe_modes(&linear, modes);
        judge_modes(&linear, modes);
    }
    gsl_eigen_nonsymmv_free(linear.solver);
    return ok || gf_fail_memory(error);
}
