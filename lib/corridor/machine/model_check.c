#include "corridor/machine/model_check.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    gf_corridor_machine machine;
    int station;
    int bound; /* the only direction that an obedient player may take, or 0 */
} state;

typedef struct {
    char step; /* '+', '-' or 'R' */
    int fires; /* how often a trigger fires, if the step comes to one */
} move;

typedef struct {
    state reached;
    size_t parent;
    move by;
} visit;

typedef GF_ARRAY(visit) visits;

static state first_state(void)
{
    state first = {gf_corridor_idle_machine(), GF_CORRIDOR_FIRST_STATION, 0};
    gf_corridor_machine_reset(&first.machine);
    return first;
}

/* Makes the move, and gives the effect of its last event. `touches` may be NULL. */
static gf_corridor_effect make_move(state *now, const gf_corridor_logic *logic, move next,
                                    gf_buffer *touches)
{
    gf_corridor_effect effect = {0};
    if (next.step == 'R') {
        now->station = GF_CORRIDOR_FIRST_STATION;
        now->bound = 0;
        if (touches)
            gf_buffer_add(touches, ", reset");
        return gf_corridor_machine_reset(&now->machine);
    }
    const int direction = next.step == '+' ? 1 : -1;
    now->station += direction;
    const int place = gf_corridor_station_place(now->station);
    gf_corridor_trigger trigger;
    if (!gf_corridor_trigger_at(&now->machine, now->station, &trigger))
        return effect;
    for (int i = 0; i < next.fires && effect.failure == GF_CORRIDOR_NO_FAILURE; i++) {
        effect = gf_corridor_machine_touch(&now->machine, logic, place, trigger);
        if (trigger == GF_CORRIDOR_START)
            now->bound = 0;
        else if (effect.verdict && logic->obedient)
            now->bound = direction;
        if (touches)
            gf_buffer_printf(touches, ", %s@%d", gf_corridor_trigger_titles[trigger],
                             gf_corridor_segment_number(place));
    }
    return effect;
}

static void straighten_subs(gf_corridor_segment_set *set)
{
    for (int i = 0; i < set->count; i++)
        if (!gf_corridor_is_main(set->items[i].place))
            set->items[i].heading = 1;
}

/* No machine cares how far along the chain it is, or which way a sub faces, so states that differ
 * only in those are one. */
static void canonicalise(state *now)
{
    straighten_subs(&now->machine.live);
    straighten_subs(&now->machine.listed);
    const int mains = gf_corridor_segment_number(gf_corridor_station_place(now->station));
    now->station -= mains * GF_CORRIDOR_STATIONS;
    gf_corridor_machine_shift(&now->machine, -2 * mains);
}

static bool is_known(const visits *seen, const state *candidate)
{
    for (size_t i = 0; i < seen->count; i++)
        if (memcmp(&seen->items[i].reached, candidate, sizeof *candidate) == 0)
            return true;
    return false;
}

/* Walks again from the start to visit `index`, so that segments have the names a player meets. */
static gf_corridor_effect retrace(const visits *seen, size_t index, const gf_corridor_logic *logic,
                                  state *now, gf_buffer *steps, gf_buffer *touches)
{
    if (index == 0)
        return (gf_corridor_effect){0};
    const visit *last = &seen->items[index];
    retrace(seen, last->parent, logic, now, steps, touches);
    gf_buffer_put(steps, last->by.step);
    for (int i = 1; i < last->by.fires; i++)
        gf_buffer_put(steps, '!');
    return make_move(now, logic, last->by, touches);
}

static bool describe_failure(const visits *seen, const gf_corridor_logic *logic,
                             gf_corridor_model_check *check)
{
    gf_buffer steps = {0}, touches = {0};
    state now = first_state();
    const gf_corridor_effect effect = retrace(seen, seen->count - 1, logic, &now, &steps, &touches);
    check->failure = effect.failure;
    check->culprit = effect.culprit;
    snprintf(check->steps, sizeof check->steps, "%s", gf_buffer_text(&steps));
    snprintf(check->touches, sizeof check->touches, "%s",
             gf_buffer_text(&touches) + gf_min_size(touches.size, 2));
    const bool ok = !steps.failed && !touches.failed;
    gf_buffer_free(&steps);
    gf_buffer_free(&touches);
    return ok;
}

/* Adds the states that follow visit `index`. If a move fails, it is the last one added. */
static bool expand(visits *seen, size_t index, const gf_corridor_logic *logic, bool *failed)
{
    for (int option = 0; option <= 2 * logic->trigger_repeats && !*failed; option++) {
        const int direction = option % 2 ? 1 : -1;
        const move by =
            option == 0 ? (move){'R', 1} : (move){direction > 0 ? '+' : '-', (option + 1) / 2};
        visit next = {seen->items[index].reached, index, by};
        if (by.step != 'R' && next.reached.bound == -direction)
            continue;
        *failed = make_move(&next.reached, logic, by, NULL).failure != GF_CORRIDOR_NO_FAILURE;
        canonicalise(&next.reached);
        if ((*failed || !is_known(seen, &next.reached)) && !GF_PUSH(seen, next))
            return false;
    }
    return true;
}

/* It ends, because the referee fails any machine that holds more than five segments. */
bool gf_corridor_check_model(const gf_corridor_logic *logic, gf_corridor_model_check *check,
                             gf_error *error)
{
    visits seen = {0};
    bool failed = false, ok = GF_PUSH(&seen, (visit){first_state()});
    for (size_t i = 0; ok && !failed && i < seen.count; i++)
        ok = expand(&seen, i, logic, &failed);
    *check = (gf_corridor_model_check){.states = (int)seen.count - failed};
    ok = ok && (!failed || describe_failure(&seen, logic, check));
    free(seen.items);
    return ok || gf_fail_memory(error);
}
