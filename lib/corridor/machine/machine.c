#include "corridor/machine/machine.h"

enum { BEHIND, MAIN, AHEAD };
enum { PENDING_MAIN, PENDING_SUB };
enum { NEXT_MAIN = 2, NEXT_SUB = 3 }; /* places on from the main that was touched */
enum { BACK_STATION = 1, START_STATION = 2, FRONT_STATION = 5 }; /* from a main's entry */
enum { NOWHERE = GF_CORRIDOR_NOWHERE, MOST_SEGMENTS = 5 };

const gf_corridor_failure_text gf_corridor_failures[] = {
    [GF_CORRIDOR_FLOOR_REMOVED] = {&GF_CORRIDOR_FINDING(FLOOR_REMOVED),
                                   "is removed from under the player"},
    [GF_CORRIDOR_REMOVAL_NEXT_TO_PLAYER] = {&GF_CORRIDOR_FINDING(REMOVAL_NEXT_TO_PLAYER),
                                            "is removed right next to the player"},
    [GF_CORRIDOR_OVERLAP] = {&GF_CORRIDOR_FINDING(OVERLAP), "is spawned on top of a live segment"},
    [GF_CORRIDOR_LEAK] = {&GF_CORRIDOR_FINDING(LEAK),
                          "is left with no handle, so it can never be removed"},
    [GF_CORRIDOR_STALE_HANDLE] = {&GF_CORRIDOR_FINDING(STALE_HANDLE),
                                  "is gone, but a handle to it is still in use"},
    [GF_CORRIDOR_NEIGHBOUR_MISSING] = {&GF_CORRIDOR_FINDING(NEIGHBOUR_MISSING),
                                       "is missing next to the player"},
    [GF_CORRIDOR_TOO_MANY] = {&GF_CORRIDOR_FINDING(TOO_MANY_SEGMENTS),
                              "is one of more than five live segments"},
    [GF_CORRIDOR_DOUBLE_VERDICT] = {&GF_CORRIDOR_FINDING(DOUBLE_VERDICT),
                                    "is judged a second time"},
};

static int find(const gf_corridor_segment_set *set, int place)
{
    for (int i = 0; i < set->count; i++)
        if (set->items[i].place == place)
            return i;
    return -1;
}

static void insert(gf_corridor_segment_set *set, gf_corridor_instance instance)
{
    if (instance.place == NOWHERE || set->count == GF_CORRIDOR_MAX_LIVE ||
        find(set, instance.place) >= 0)
        return;
    int i = set->count++;
    for (; i > 0 && set->items[i - 1].place > instance.place; i--)
        set->items[i] = set->items[i - 1];
    set->items[i] = instance;
}

static void erase(gf_corridor_segment_set *set, int index)
{
    set->count--;
    for (int i = index; i < set->count; i++)
        set->items[i] = set->items[i + 1];
    set->items[set->count] = (gf_corridor_instance){0};
}

int gf_corridor_heading_at(const gf_corridor_machine *machine, int place)
{
    const int index = find(&machine->live, place);
    return index < 0 ? 0 : machine->live.items[index].heading;
}

/* ---- What a machine can do to the world */

/* One event: the main whose trigger was touched, and the way that the trigger faces. */
typedef struct {
    gf_corridor_machine *machine;
    int place, facing;
    gf_corridor_effect effect;
} event;

static void blame(event *touch, gf_corridor_failure failure, int culprit)
{
    if (touch->effect.failure == GF_CORRIDOR_NO_FAILURE || failure < touch->effect.failure) {
        touch->effect.failure = failure;
        touch->effect.culprit = culprit;
    }
}

static int spawn(event *touch, int places_on)
{
    const gf_corridor_instance instance = {touch->place + places_on * touch->facing, touch->facing};
    if (find(&touch->machine->live, instance.place) >= 0)
        blame(touch, GF_CORRIDOR_OVERLAP, instance.place);
    insert(&touch->machine->live, instance);
    insert(&touch->effect.spawned, instance);
    return instance.place;
}

static void destroy(event *touch, int handle)
{
    gf_corridor_segment_set *live = &touch->machine->live;
    const int index = find(live, handle);
    if (index >= 0) {
        insert(&touch->effect.removed, live->items[index]);
        erase(live, index);
    } else if (handle != NOWHERE) {
        blame(touch, GF_CORRIDOR_STALE_HANDLE, handle);
    }
}

static void list(gf_corridor_machine *machine, int handle)
{
    insert(&machine->listed,
           (gf_corridor_instance){handle, gf_corridor_heading_at(machine, handle)});
}

static void destroy_listed(event *touch)
{
    gf_corridor_segment_set *listed = &touch->machine->listed;
    for (int i = 0; i < listed->count; i++)
        destroy(touch, listed->items[i].place);
    *listed = (gf_corridor_segment_set){0};
}

/* ---- The safe machine. Its slots are in the current main's own order. */

static void forget_pending(gf_corridor_machine *machine)
{
    machine->pending[PENDING_MAIN] = machine->pending[PENDING_SUB] = NOWHERE;
    machine->listed = (gf_corridor_segment_set){0};
}

static void safe_leave(event *touch, gf_corridor_trigger trigger)
{
    gf_corridor_machine *machine = touch->machine;
    if (touch->place != machine->slots[MAIN] || machine->pending[PENDING_MAIN] != NOWHERE)
        return;
    touch->effect.verdict = !machine->judged;
    machine->judged = true;
    machine->pending[PENDING_MAIN] = spawn(touch, NEXT_MAIN);
    machine->pending[PENDING_SUB] = spawn(touch, NEXT_SUB);
    list(machine, machine->slots[MAIN]);
    list(machine, machine->slots[trigger == GF_CORRIDOR_FRONT ? BEHIND : AHEAD]);
}

static void safe_start(event *touch)
{
    gf_corridor_machine *machine = touch->machine;
    int *slots = machine->slots;
    if (touch->place == machine->pending[PENDING_MAIN]) { /* commit */
        slots[BEHIND] = find(&machine->listed, slots[BEHIND]) >= 0 ? slots[AHEAD] : slots[BEHIND];
        slots[MAIN] = machine->pending[PENDING_MAIN];
        slots[AHEAD] = machine->pending[PENDING_SUB];
        destroy_listed(touch);
        forget_pending(machine);
        machine->judged = false;
    } else if (touch->place == slots[MAIN]) { /* withdraw */
        destroy(touch, machine->pending[PENDING_MAIN]);
        destroy(touch, machine->pending[PENDING_SUB]);
        forget_pending(machine);
    }
}

/* ---- The classic machine. It does not ask whose trigger was touched. */

static void classic_leave(event *touch, const gf_corridor_logic *logic, gf_corridor_trigger trigger)
{
    gf_corridor_machine *machine = touch->machine;
    if (logic->armed_by_start && machine->judged)
        return;
    touch->effect.verdict = true;
    machine->judged = true;

    const bool forward =
        logic->branch_on == GF_CORRIDOR_BY_WORLD ? touch->facing > 0 : trigger == GF_CORRIDOR_FRONT;
    const int far = forward ? 0 : 2, kept = 2 - far;
    list(machine, machine->slots[far]);
    list(machine, machine->slots[1]);
    machine->slots[far] = machine->slots[kept];
    if (logic->slot_move == GF_CORRIDOR_CLEAR)
        machine->slots[kept] = NOWHERE;
    machine->slots[1] = spawn(touch, NEXT_MAIN);
    machine->slots[logic->back_slip ? 2 : kept] = spawn(touch, NEXT_SUB);
}

static void classic_start(event *touch)
{
    destroy_listed(touch);
    touch->machine->judged = false;
}

/* ---- The referee */

static gf_corridor_segment_set handles_of(const gf_corridor_machine *machine)
{
    gf_corridor_segment_set handles = machine->listed;
    for (size_t i = 0; i < GF_COUNT(machine->slots); i++)
        insert(&handles, (gf_corridor_instance){machine->slots[i]});
    for (size_t i = 0; i < GF_COUNT(machine->pending); i++)
        insert(&handles, (gf_corridor_instance){machine->pending[i]});
    return handles;
}

static void check_handles(event *touch)
{
    const gf_corridor_segment_set handles = handles_of(touch->machine),
                                  *live = &touch->machine->live;
    for (int i = 0; i < live->count; i++)
        if (find(&handles, live->items[i].place) < 0)
            blame(touch, GF_CORRIDOR_LEAK, live->items[i].place);
    for (int i = 0; i < handles.count; i++)
        if (find(live, handles.items[i].place) < 0)
            blame(touch, GF_CORRIDOR_STALE_HANDLE, handles.items[i].place);
    if (live->count > MOST_SEGMENTS)
        blame(touch, GF_CORRIDOR_TOO_MANY, live->items[0].place);
}

/* The player's main needs both its subs; and past Back or Front, the main beyond that sub. */
static void check_surroundings(event *touch, gf_corridor_trigger trigger)
{
    const gf_corridor_segment_set *live = &touch->machine->live;
    for (int place = touch->place - 1; place <= touch->place + 1; place++) {
        if (find(&touch->effect.removed, place) >= 0)
            blame(touch,
                  place == touch->place ? GF_CORRIDOR_FLOOR_REMOVED
                                        : GF_CORRIDOR_REMOVAL_NEXT_TO_PLAYER,
                  place);
        else if (find(live, place) < 0)
            blame(touch, GF_CORRIDOR_NEIGHBOUR_MISSING, place);
    }
    if (trigger != GF_CORRIDOR_START && find(live, touch->place + NEXT_MAIN * touch->facing) < 0)
        blame(touch, GF_CORRIDOR_NEIGHBOUR_MISSING, touch->place + NEXT_MAIN * touch->facing);
}

static void count_verdicts(event *touch, gf_corridor_trigger trigger)
{
    gf_corridor_machine *machine = touch->machine;
    touch->effect.new_stage = trigger == GF_CORRIDOR_START && touch->place != machine->stage;
    if (touch->effect.new_stage) {
        machine->stage = touch->place;
        machine->verdicts = 0;
    }
    machine->verdicts += touch->effect.verdict;
    if (machine->verdicts > 1)
        blame(touch, GF_CORRIDOR_DOUBLE_VERDICT, machine->stage);
}

gf_corridor_effect gf_corridor_machine_touch(gf_corridor_machine *machine,
                                             const gf_corridor_logic *logic, int place,
                                             gf_corridor_trigger trigger)
{
    const int heading = gf_corridor_heading_at(machine, place);
    event touch = {machine, place, trigger == GF_CORRIDOR_BACK ? -heading : heading};
    const bool safe = logic->machine == GF_CORRIDOR_SAFE;
    if (trigger == GF_CORRIDOR_START && safe)
        safe_start(&touch);
    else if (trigger == GF_CORRIDOR_START)
        classic_start(&touch);
    else if (safe)
        safe_leave(&touch, trigger);
    else
        classic_leave(&touch, logic, trigger);

    check_surroundings(&touch, trigger);
    check_handles(&touch);
    count_verdicts(&touch, trigger);
    return touch.effect;
}

gf_corridor_machine gf_corridor_idle_machine(void)
{
    return (gf_corridor_machine){{NOWHERE, NOWHERE, NOWHERE}, {NOWHERE, NOWHERE}};
}

gf_corridor_effect gf_corridor_machine_reset(gf_corridor_machine *machine)
{
    event reset = {machine, .place = 0, .facing = 1};
    const gf_corridor_segment_set handles = handles_of(machine);
    for (int i = 0; i < handles.count; i++)
        destroy(&reset, handles.items[i].place);

    const gf_corridor_segment_set survivors = machine->live;
    *machine = gf_corridor_idle_machine();
    machine->live = survivors;
    for (int slot = BEHIND; slot <= AHEAD; slot++)
        machine->slots[slot] = spawn(&reset, slot - MAIN);
    check_handles(&reset);
    return reset.effect;
}

static void shift_handles(int *handles, size_t count, int places)
{
    for (size_t i = 0; i < count; i++)
        if (handles[i] != NOWHERE)
            handles[i] += places;
}

void gf_corridor_machine_shift(gf_corridor_machine *machine, int places)
{
    shift_handles(machine->slots, GF_COUNT(machine->slots), places);
    shift_handles(machine->pending, GF_COUNT(machine->pending), places);
    for (int i = 0; i < machine->listed.count; i++)
        machine->listed.items[i].place += places;
    for (int i = 0; i < machine->live.count; i++)
        machine->live.items[i].place += places;
    machine->stage += places;
}

bool gf_corridor_trigger_at(const gf_corridor_machine *machine, int station,
                            gf_corridor_trigger *trigger)
{
    const int place = gf_corridor_station_place(station);
    const int heading = gf_corridor_heading_at(machine, place);
    const int offset = gf_corridor_station_offset(station);
    const int along = heading > 0 ? offset : GF_CORRIDOR_STATIONS - 2 - offset;
    *trigger = along == BACK_STATION    ? GF_CORRIDOR_BACK
               : along == START_STATION ? GF_CORRIDOR_START
                                        : GF_CORRIDOR_FRONT;
    return heading != 0 && gf_corridor_is_main(place) &&
           (along == BACK_STATION || along == START_STATION || along == FRONT_STATION);
}
