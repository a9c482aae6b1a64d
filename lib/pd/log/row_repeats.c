/* A body that physics moves at one rate, logged at a higher one, stands still between its steps.
 * The rate and the phase of the steps come from the times at which it moves, by the Rayleigh
 * periodogram. */
#include "pd/log/rows.h"

enum { FEWEST_REPEATS = 4, MOST_MOVES = 2000 };

#define LONGEST_STEP 0.11 /* s */
#define SLACK 0.02        /* of a step */
#define RATE_DOUBT 0.08   /* of a rate that is merely counted */

static double move_between(const gf_pd_sample *a, const gf_pd_sample *b)
{
    double most = 0;
    for (int axis = 0; axis < 3; axis++)
        most = fmax(most, fabs(b->position[axis] - a->position[axis]));
    return most;
}

static double move_at(const gf_pd_rows *rows, size_t row)
{
    return move_between(&rows->at[row - 1].sample, &rows->at[row].sample);
}

/* Moves per second, between moves too large for rounding to have hidden one; or 0 if few rows
 * repeat there. */
static double counted_rate(const gf_pd_rows *rows)
{
    const double large = fmax(2.5 * rows->quantum, 1e-4 * rows->range);
    double time = 0, moves = 0, repeats = 0;
    for (size_t i = 1, last = 0; i < rows->count; i++) {
        const double move = move_at(rows, i),
                     since = rows->at[i].sample.t - rows->at[last].sample.t;
        if (move > large && last > 0 && since < LONGEST_STEP) {
            time += since;
            moves++;
            repeats += i - last > 1;
        }
        last = move > large ? i : move > 0 ? 0 : last;
    }
    return repeats >= FEWEST_REPEATS && repeats > 0.1 * moves ? moves / time : 0;
}

/* The middle of the time in which a row's move was made. */
static double time_of_move(const gf_pd_rows *rows, size_t row)
{
    return (rows->at[row].sample.t + rows->at[row - 1].sample.t) / 2 - rows->at[0].sample.t;
}

static gf_vec2 resultant(const gf_pd_rows *rows, double rate)
{
    gf_vec2 sum = {0, 0};
    for (size_t i = 1, moves = 0; i < rows->count && moves < MOST_MOVES; i++) {
        if (move_at(rows, i) > 0) {
            const double angle = 2 * M_PI * rate * time_of_move(rows, i);
            sum = (gf_vec2){sum.x + cos(angle), sum.y + sin(angle)};
            moves++;
        }
    }
    return sum;
}

static double strength(const gf_pd_rows *rows, double rate)
{
    const gf_vec2 sum = resultant(rows, rate);
    return hypot(sum.x, sum.y);
}

static double best_rate(const gf_pd_rows *rows, double counted, double likeliest)
{
    double best = fabs(likeliest / counted - 1) < RATE_DOUBT ? likeliest : counted;
    double strongest = 1.1 * strength(rows, best);
    for (int step = -40; step <= 40; step++) {
        const double rate = round(counted) + step;
        const double found = fabs(rate / counted - 1) < RATE_DOUBT ? strength(rows, rate) : 0;
        best = found > strongest ? rate : best;
        strongest = fmax(strongest, found);
    }
    return best;
}

void gf_pd_drop_repeats(gf_pd_rows *rows, double likeliest_rate)
{
    const double counted = counted_rate(rows);
    if (counted == 0)
        return;
    const double rate = best_rate(rows, counted, likeliest_rate), start = rows->at[0].sample.t;
    const gf_vec2 sum = resultant(rows, rate);
    const double phase = atan2(sum.y, sum.x) / (2 * M_PI);

    /* A step keeps its last row, whose target is the one that the next step saw. */
    gf_pd_sample before = rows->at[0].sample;
    double step = floor(-phase);
    size_t kept = 0;
    for (size_t i = 1; i < rows->count; i++) {
        const gf_pd_sample now = rows->at[i].sample;
        const bool moved = move_between(&before, &now) > 0;
        const double middle = ((before.t + now.t) / 2 - start) * rate - phase;
        const double next =
            moved ? fmax(step + 1, round(middle)) : floor((now.t - start) * rate - phase + SLACK);
        if (next > step && (moved || i + 1 == rows->count || move_at(rows, i + 1) == 0 ||
                            round(middle + (now.t - before.t) * rate) > next)) {
            rows->at[kept].sample = before;
            rows->at[kept++].sample.t = start + (step + phase) / rate;
            step = next;
        }
        before = now;
    }
    rows->at[kept].sample = before;
    rows->at[kept++].sample.t = start + (step + phase) / rate;
    rows->repeats = (int64_t)(rows->count - kept);
    rows->count = kept;
}
