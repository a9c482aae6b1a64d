#include "fall/moves/reach.h"

#include <stdlib.h>

enum {
    SIDES = GF_FALL_LEFT | GF_FALL_RIGHT,
    /* A position is explored again when it is reached with more time in hand, up to this often. */
    MOST_VISITS = 4
};

typedef enum { UNTIL_READY, UNTIL_MOVED } stop;

typedef struct {
    gf_fall_mover mover;
    gf_fall_gesture gesture; /* that led here from `parent` */
    int parent;
} node;

typedef struct {
    float pressure;
    int visits;
} record;

struct gf_fall_reach {
    const gf_fall_stage *stage;
    gf_fall_mover start;
    bool failed;
    GF_ARRAY(node) nodes;
    size_t expanded;
    record seen[GF_FALL_MAX_WIDTH][3][4][GF_FALL_CEILING]; /* by the side that is held, and state */
    int landed[GF_FALL_MAX_WIDTH][4][GF_FALL_CEILING];     /* 1 + the first node that rests there */
};

gf_fall_reach *gf_fall_reach_new(void)
{
    return calloc(1, sizeof(gf_fall_reach));
}

void gf_fall_reach_free(gf_fall_reach *reach)
{
    if (reach)
        free(reach->nodes.items);
    free(reach);
}

bool gf_fall_reach_failed(const gf_fall_reach *reach)
{
    return reach->failed;
}

void gf_fall_reach_begin(gf_fall_reach *reach, const gf_fall_stage *stage, gf_fall_mover start)
{
    reach->stage = stage;
    reach->start = start;
    reach->nodes.count = reach->expanded = 0;
}

/* ---- The hand */

double gf_fall_hand_after(const gf_fall_setup *setup, double busy, unsigned pressed)
{
    if (pressed & ~(unsigned)GF_FALL_DOWN)
        return busy + setup->frames.tap - 1;
    return gf_fall_hand_ready(busy) ? 0 : busy - 1;
}

static void step(const gf_fall_stage *stage, gf_fall_mover *mover, unsigned buttons)
{
    mover->busy = gf_fall_hand_after(stage->setup, mover->busy, buttons & ~mover->piece.held);
    mover->locked = gf_fall_active_step(stage, &mover->piece, buttons);
}

void gf_fall_react(const gf_fall_stage *stage, gf_fall_mover *mover)
{
    for (int frame = 0; frame < stage->setup->frames.reaction && !mover->locked; frame++)
        step(stage, mover, 0);
}

static gf_fall_gesture perform(const gf_fall_stage *stage, gf_fall_mover *mover, unsigned first,
                               unsigned rest, stop until)
{
    const gf_fall_delays *delays = &stage->setup->frames;
    const int patience = 1 + (rest == GF_FALL_DOWN ? delays->soft_drop : delays->das + delays->arr);
    const gf_fall_pose from = mover->piece.pose, *now = &mover->piece.pose;
    gf_fall_gesture gesture = {first, rest, 0};
    for (bool done = false; !done && !mover->locked;) {
        step(stage, mover, gesture.frames++ == 0 ? first : rest);
        done = until == UNTIL_READY ? gf_fall_hand_ready(mover->busy)
                                    : now->x != from.x || now->y != from.y ||
                                          now->state != from.state || gesture.frames == patience;
    }
    return gesture;
}

/* ---- The obvious route: turn and shift at once, then drop */

static unsigned turn_towards(const gf_fall_piece *kind, int from, int to)
{
    if (from == to)
        return 0;
    return kind->shapes[from].turns[GF_FALL_ANTICLOCKWISE].to == to ? GF_FALL_CCW : GF_FALL_CW;
}

static gf_fall_gesture approach(const gf_fall_stage *stage, gf_fall_mover *mover,
                                gf_fall_pose target)
{
    const gf_fall_piece *kind = &stage->setup->pieces[mover->piece.letter];
    const gf_fall_pose pose = mover->piece.pose;
    const unsigned turn = turn_towards(kind, pose.state, target.state);
    const int distance =
        target.x + kind->shapes[target.state].pivot.x - pose.x - kind->shapes[pose.state].pivot.x;
    const unsigned side = distance < 0 ? GF_FALL_LEFT : distance > 0 ? GF_FALL_RIGHT : 0;
    const bool holds = stage->setup->config.hands.auto_shift && side;
    if (!gf_fall_hand_ready(mover->busy) || (mover->piece.held & turn))
        return holds && (mover->piece.held & side) ? perform(stage, mover, side, side, UNTIL_MOVED)
                                                   : perform(stage, mover, 0, 0, UNTIL_READY);
    return holds ? perform(stage, mover, side | turn, side, UNTIL_MOVED)
                 : perform(stage, mover, side | turn, 0, UNTIL_READY);
}

static bool go_straight(gf_fall_reach *reach, gf_fall_pose target, gf_fall_route *route)
{
    const gf_fall_stage *stage = reach->stage;
    gf_fall_mover mover = reach->start;
    const gf_fall_pose *pose = &mover.piece.pose;
    route->count = 0;
    while (pose->state != target.state || pose->x != target.x) {
        if (mover.locked || (int)route->count > stage->setup->width)
            return false;
        const gf_fall_gesture gesture = approach(stage, &mover, target);
        reach->failed |= !GF_PUSH(route, gesture);
        if (reach->failed)
            return false;
    }
    while (gf_fall_can_move(stage, &mover.piece, 0, -1))
        mover.piece.pose.y--;
    return pose->y == target.y;
}

/* ---- The search, breadth first over gestures */

/* How much of its time at this position the piece has used up, in frames. */
static float pressure(const gf_fall_stage *stage, const gf_fall_mover *mover)
{
    const gf_fall_active *piece = &mover->piece;
    const float fallen = piece->fall / (stage->timer.kind == GF_FALL_TIMER_FRAMES ? 1 : stage->dt);
    const int charge = piece->held & SIDES ? piece->charge : 0;
    return fallen + (float)mover->busy + (float)(piece->rest + piece->resets - charge);
}

static void visit(gf_fall_reach *reach, node next)
{
    const gf_fall_active *piece = &next.mover.piece;
    const gf_fall_pose pose = piece->pose;
    int *landed = &reach->landed[pose.x][gf_fall_shape_of(reach->stage, piece)->twin][pose.y];
    const bool lands = !*landed && !gf_fall_can_move(reach->stage, piece, 0, -1);
    if (!next.mover.locked) {
        record *seen = &reach->seen[pose.x][(piece->held & SIDES) % 3][pose.state][pose.y];
        const float now = pressure(reach->stage, &next.mover);
        if (seen->visits == MOST_VISITS || (seen->visits > 0 && now > seen->pressure - 0.5F))
            return;
        *seen = (record){now, seen->visits + 1};
    } else if (!lands) {
        return;
    }
    if (!GF_PUSH(&reach->nodes, next))
        reach->failed = true;
    else if (lands)
        *landed = (int)reach->nodes.count;
}

static void try_gesture(gf_fall_reach *reach, int parent, unsigned first, unsigned rest, stop until)
{
    node next = {reach->nodes.items[parent].mover, .parent = parent};
    next.gesture = perform(reach->stage, &next.mover, first, rest, until);
    visit(reach, next);
}

static void expand(gf_fall_reach *reach, int index)
{
    static const unsigned sides[] = {0, GF_FALL_LEFT, GF_FALL_RIGHT};
    static const unsigned turns[] = {0, GF_FALL_CW, GF_FALL_CCW};
    const gf_fall_setup *setup = reach->stage->setup;
    const gf_fall_mover mover = reach->nodes.items[index].mover;
    if (mover.locked)
        return;
    const unsigned held = mover.piece.held;
    const bool ready = gf_fall_hand_ready(mover.busy);
    const size_t turn_count = setup->pieces[mover.piece.letter].states > 1 ? GF_COUNT(turns) : 1;

    for (size_t t = 0; ready && t < turn_count; t++) {
        for (size_t s = t == 0; s < GF_COUNT(sides); s++) {
            try_gesture(reach, index, sides[s] | turns[t], 0, UNTIL_READY);
            if (s > 0 && setup->config.hands.auto_shift)
                try_gesture(reach, index, sides[s] | turns[t], sides[s], UNTIL_MOVED);
        }
    }
    if (!ready && (held & SIDES))
        try_gesture(reach, index, held & SIDES, held & SIDES, UNTIL_MOVED);
    if (!ready)
        try_gesture(reach, index, 0, 0, UNTIL_READY);
    if (gf_fall_can_move(reach->stage, &mover.piece, 0, -1))
        try_gesture(reach, index, GF_FALL_DOWN, GF_FALL_DOWN, UNTIL_MOVED);
}

/* Searches on until a node rests on the target, and returns it; -1 if none does. */
static int search_for(gf_fall_reach *reach, gf_fall_pose target)
{
    if (reach->nodes.count == 0) {
        const size_t width = (size_t)reach->stage->setup->width;
        memset(reach->seen, 0, width * sizeof reach->seen[0]);
        memset(reach->landed, 0, width * sizeof reach->landed[0]);
        visit(reach, (node){reach->start, .parent = -1});
    }
    const int *landed = &reach->landed[target.x][target.state][target.y];
    while (!*landed && reach->expanded < reach->nodes.count)
        expand(reach, (int)reach->expanded++);
    return *landed - 1;
}

bool gf_fall_reach_route(gf_fall_reach *reach, gf_fall_pose target, gf_fall_route *route)
{
    const gf_fall_piece *kind = &reach->stage->setup->pieces[reach->start.piece.letter];
    target.state = kind->shapes[target.state].twin;
    for (int state = 0; state < kind->states; state++)
        if (kind->shapes[state].twin == target.state &&
            go_straight(reach, (gf_fall_pose){state, target.x, target.y}, route))
            return true;

    const int end = search_for(reach, target);
    route->count = 0;
    for (int at = end; at > 0; at = reach->nodes.items[at].parent)
        reach->failed |= !GF_PUSH(route, reach->nodes.items[at].gesture);
    for (size_t i = 0; i < route->count / 2; i++) {
        const gf_fall_gesture later = route->items[i];
        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = later;
    }
    return end >= 0;
}
