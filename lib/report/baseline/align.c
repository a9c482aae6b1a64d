/* Edit distance in a band about the diagonal, between the common start and the common end. */
#include "report/baseline/align.h"

#include <stdlib.h>

enum { MOST_CELLS = 1 << 25, MOST_SLACK = 256 };

typedef enum { PAIR, ONLY_OLD, ONLY_NEW } move;

/* The stretch that differs. Cell (i, k) of the band is old item i against new item i + k - reach.
 */
typedef struct {
    const gf_alignment *alignment;
    size_t start, old_count, new_count;
    size_t reach, width;
} stretch;

/* An item alone costs 1. A changed pair costs more than one of those and less than two, so that
 * items which are the same are lined up first, and the rest with their nearest. */
static double pair_cost(const stretch *part, size_t i, size_t j)
{
    const double distance =
        part->alignment->distance(part->alignment->context, part->start + i, part->start + j);
    return distance == 0 ? 0 : 1 + 0.9 * distance;
}

/* Works back from the end. `costs[k + 1]` is the least cost from cell k to the end: of row i where
 * it has been updated, and of row i + 1 where it has not. */
static void choose_moves(const stretch *part, double *costs, unsigned char *moves)
{
    for (size_t k = 0; k < part->width + 2; k++)
        costs[k] = GF_NONE;
    for (size_t i = part->old_count + 1; i-- > 0;) {
        for (size_t k = part->width; k-- > 0;) {
            const size_t j = i + k - part->reach; /* wraps round before the first item */
            const bool has_old = i < part->old_count, has_new = j < part->new_count;
            const double by_move[] = {
                [PAIR] = has_old && has_new ? costs[k + 1] + pair_cost(part, i, j) : GF_NONE,
                [ONLY_OLD] = has_old && j <= part->new_count ? costs[k] + 1 : GF_NONE,
                [ONLY_NEW] = has_new ? costs[k + 2] + 1 : GF_NONE,
            };
            move best = by_move[ONLY_OLD] < by_move[PAIR] ? ONLY_OLD : PAIR;
            best = by_move[ONLY_NEW] < by_move[best] ? ONLY_NEW : best;
            moves[i * part->width + k] = (unsigned char)best;
            costs[k + 1] = !has_old && j == part->new_count ? 0 : by_move[best];
        }
    }
}

static move move_by_position(const stretch *part, size_t i, size_t j)
{
    if (i < part->old_count && j < part->new_count && isfinite(pair_cost(part, i, j)))
        return PAIR;
    return part->old_count - i >= part->new_count - j ? ONLY_OLD : ONLY_NEW;
}

/* `moves` is NULL where there was no search. */
static void follow(const stretch *part, const unsigned char *moves)
{
    for (size_t i = 0, j = 0; i < part->old_count || j < part->new_count;) {
        const move next = moves ? (move)moves[i * part->width + j + part->reach - i]
                                : move_by_position(part, i, j);
        const size_t old_index = next == ONLY_NEW ? GF_NO_ITEM : part->start + i++;
        const size_t new_index = next == ONLY_OLD ? GF_NO_ITEM : part->start + j++;
        part->alignment->visit(part->alignment->context, old_index, new_index);
    }
}

static bool align_stretch(stretch *part)
{
    const size_t shorter = gf_min_size(part->old_count, part->new_count);
    const size_t narrowest = part->old_count + part->new_count - 2 * shorter + 1;
    const size_t widest = MOST_CELLS / (narrowest + shorter); /* over the longer, plus 1 */
    if (shorter == 0 || widest < narrowest + 2) {
        follow(part, NULL);
        return true;
    }
    const size_t slack = gf_min_size((widest - narrowest) / 2, gf_min_size(shorter, MOST_SLACK));
    part->reach = part->old_count - shorter + slack;
    part->width = narrowest + 2 * slack;

    double *costs = calloc(part->width + 2, sizeof *costs);
    unsigned char *moves = calloc(part->old_count + 1, part->width);
    const bool ok = costs && moves;
    if (ok) {
        choose_moves(part, costs, moves);
        follow(part, moves);
    }
    free(costs);
    free(moves);
    return ok;
}

bool gf_align(const gf_alignment *alignment)
{
    void *context = alignment->context;
    size_t start = 0, old_end = alignment->old_count, new_end = alignment->new_count;
    for (; start < gf_min_size(old_end, new_end) && alignment->distance(context, start, start) == 0;
         start++)
        alignment->visit(context, start, start);
    while (start < gf_min_size(old_end, new_end) &&
           alignment->distance(context, old_end - 1, new_end - 1) == 0) {
        old_end--;
        new_end--;
    }
    if (!align_stretch(&(stretch){alignment, start, old_end - start, new_end - start}))
        return false;
    while (old_end < alignment->old_count)
        alignment->visit(context, old_end++, new_end++);
    return true;
}
