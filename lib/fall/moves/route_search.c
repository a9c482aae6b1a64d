#include "fall/moves/route_search.h"

#include <stdlib.h>

enum {
    SIDES = GF_FALL_LEFT | GF_FALL_RIGHT,
    /* A position is explored again when it is reached with more time in hand, up to this often. */
    MOST_VISITS = 4
};

typedef enum { UNTIL_READY, UNTIL_MOVED } stop_condition;

typedef struct {
    gf_fall_steered_piece steered;
    gf_fall_action action; /* that led here from `parent` */
    int parent;
} node;

typedef struct {
    float frames_used;
    int visits;
} visit_record;

struct gf_fall_route_search {
    const gf_fall_playfield *playfield;
    gf_fall_steered_piece start;
    bool failed;
    GF_ARRAY(node) nodes;
    size_t expanded;
    visit_record seen[GF_FALL_MAX_WIDTH][3][4]
                     [GF_FALL_CEILING];                /* by the side that is held, and state */
    int landed[GF_FALL_MAX_WIDTH][4][GF_FALL_CEILING]; /* 1 + the first node that rests there */
};

gf_fall_route_search *gf_fall_route_search_new(void)
{
    return calloc(1, sizeof(gf_fall_route_search));
}

void gf_fall_route_search_free(gf_fall_route_search *search)
{
    if (search)
        free(search->nodes.items);
    free(search);
}

bool gf_fall_route_search_failed(const gf_fall_route_search *search)
{
    return search->failed;
}

void gf_fall_route_search_begin(gf_fall_route_search *search, const gf_fall_playfield *playfield,
                                gf_fall_steered_piece start)
{
    search->playfield = playfield;
    search->start = start;
    search->nodes.count = search->expanded = 0;
}

/* ---- The hand */

double gf_fall_hand_after(const gf_fall_setup *setup, double busy, unsigned pressed)
{
    if (pressed & ~(unsigned)GF_FALL_DOWN)
        return busy + setup->frames.tap - 1;
    return gf_fall_hand_ready(busy) ? 0 : busy - 1;
}

static void step(const gf_fall_playfield *playfield, gf_fall_steered_piece *steered,
                 unsigned buttons)
{
    steered->busy =
        gf_fall_hand_after(playfield->setup, steered->busy, buttons & ~steered->piece.held);
    steered->locked = gf_fall_step_piece(playfield, &steered->piece, buttons);
}

void gf_fall_react(const gf_fall_playfield *playfield, gf_fall_steered_piece *steered)
{
    for (int frame = 0; frame < playfield->setup->frames.reaction && !steered->locked; frame++)
        step(playfield, steered, 0);
}

static gf_fall_action perform(const gf_fall_playfield *playfield, gf_fall_steered_piece *steered,
                              unsigned first, unsigned rest, stop_condition until)
{
    const gf_fall_delays *delays = &playfield->frames;
    const int patience = 1 + (rest == GF_FALL_DOWN ? delays->soft_drop : delays->das + delays->arr);
    const gf_fall_pose from = steered->piece.pose, *now = &steered->piece.pose;
    gf_fall_action action = {first, rest, 0};
    for (bool done = false; !done && !steered->locked;) {
        step(playfield, steered, action.frames++ == 0 ? first : rest);
        done = until == UNTIL_READY ? gf_fall_hand_ready(steered->busy)
                                    : now->x != from.x || now->y != from.y ||
                                          now->state != from.state || action.frames == patience;
    }
    return action;
}

/* ---- The obvious route: turn and shift at once, then drop */

static unsigned turn_towards(const gf_fall_piece *kind, int from, int to)
{
    if (from == to)
        return 0;
    if (kind->ways > GF_FALL_HALF_WAY && kind->shapes[from].turns[GF_FALL_HALF_WAY].to == to)
        return GF_FALL_HALF_TURN;
    return kind->shapes[from].turns[GF_FALL_ANTICLOCKWISE].to == to ? GF_FALL_CCW : GF_FALL_CW;
}

static gf_fall_action approach(const gf_fall_playfield *playfield, gf_fall_steered_piece *steered,
                               gf_fall_pose target)
{
    const gf_fall_piece *kind = &playfield->setup->pieces[steered->piece.letter];
    const gf_fall_pose pose = steered->piece.pose;
    const unsigned turn = turn_towards(kind, pose.state, target.state);
    const int distance =
        target.x + kind->shapes[target.state].pivot.x - pose.x - kind->shapes[pose.state].pivot.x;
    const unsigned side = distance < 0 ? GF_FALL_LEFT : distance > 0 ? GF_FALL_RIGHT : 0;
    const bool holds = playfield->setup->config.hands.auto_shift && side;
    if (!gf_fall_hand_ready(steered->busy) || (steered->piece.held & turn))
        return holds && (steered->piece.held & side)
                   ? perform(playfield, steered, side, side, UNTIL_MOVED)
                   : perform(playfield, steered, 0, 0, UNTIL_READY);
    return holds ? perform(playfield, steered, side | turn, side, UNTIL_MOVED)
                 : perform(playfield, steered, side | turn, 0, UNTIL_READY);
}

static bool go_straight(gf_fall_route_search *search, gf_fall_pose target, gf_fall_route *route)
{
    const gf_fall_playfield *playfield = search->playfield;
    gf_fall_steered_piece steered = search->start;
    const gf_fall_pose *pose = &steered.piece.pose;
    route->count = 0;
    while (pose->state != target.state || pose->x != target.x) {
        if (steered.locked || (int)route->count > playfield->setup->width)
            return false;
        const gf_fall_action action = approach(playfield, &steered, target);
        search->failed |= !GF_PUSH(route, action);
        if (search->failed)
            return false;
    }
    while (gf_fall_can_move(playfield, &steered.piece, 0, -1))
        steered.piece.pose.y--;
    return pose->y == target.y;
}

/* ---- The search, breadth first over actions */

/* How much of its time at this position the piece has used up, in frames. */
static float frames_used(const gf_fall_playfield *playfield, const gf_fall_steered_piece *steered)
{
    const gf_fall_falling_piece *piece = &steered->piece;
    const float fallen =
        piece->fall / (playfield->timer.kind == GF_FALL_TIMER_FRAMES ? 1 : playfield->dt);
    const int charge = piece->held & SIDES ? piece->charge : 0;
    return fallen + (float)steered->busy + (float)(piece->rest + piece->resets - charge);
}

static void visit(gf_fall_route_search *search, node next)
{
    const gf_fall_falling_piece *piece = &next.steered.piece;
    const gf_fall_pose pose = piece->pose;
    int *landed = &search->landed[pose.x][gf_fall_shape_of(search->playfield, piece)->twin][pose.y];
    const bool lands = !*landed && !gf_fall_can_move(search->playfield, piece, 0, -1);
    if (!next.steered.locked) {
        visit_record *seen = &search->seen[pose.x][(piece->held & SIDES) % 3][pose.state][pose.y];
        const float now = frames_used(search->playfield, &next.steered);
        if (seen->visits == MOST_VISITS || (seen->visits > 0 && now > seen->frames_used - 0.5F))
            return;
        *seen = (visit_record){now, seen->visits + 1};
    } else if (!lands) {
        return;
    }
    if (!GF_PUSH(&search->nodes, next))
        search->failed = true;
    else if (lands)
        *landed = (int)search->nodes.count;
}

static void try_action(gf_fall_route_search *search, int parent, unsigned first, unsigned rest,
                       stop_condition until)
{
    node next = {search->nodes.items[parent].steered, .parent = parent};
    next.action = perform(search->playfield, &next.steered, first, rest, until);
    visit(search, next);
}

static void expand(gf_fall_route_search *search, int index)
{
    static const unsigned sides[] = {0, GF_FALL_LEFT, GF_FALL_RIGHT};
    static const unsigned turns[] = {0, GF_FALL_CW, GF_FALL_CCW, GF_FALL_HALF_TURN};
    const gf_fall_setup *setup = search->playfield->setup;
    const gf_fall_steered_piece steered = search->nodes.items[index].steered;
    if (steered.locked)
        return;
    const unsigned held = steered.piece.held;
    const bool ready = gf_fall_hand_ready(steered.busy);
    const gf_fall_piece *kind = &setup->pieces[steered.piece.letter];
    const size_t turn_count = kind->states > 1 ? 1 + (size_t)kind->ways : 1;

    for (size_t t = 0; ready && t < turn_count; t++) {
        for (size_t s = t == 0; s < GF_COUNT(sides); s++) {
            try_action(search, index, sides[s] | turns[t], 0, UNTIL_READY);
            if (s > 0 && setup->config.hands.auto_shift)
                try_action(search, index, sides[s] | turns[t], sides[s], UNTIL_MOVED);
        }
    }
    if (!ready && (held & SIDES))
        try_action(search, index, held & SIDES, held & SIDES, UNTIL_MOVED);
    if (!ready)
        try_action(search, index, 0, 0, UNTIL_READY);
    if (gf_fall_can_move(search->playfield, &steered.piece, 0, -1))
        try_action(search, index, GF_FALL_DOWN, GF_FALL_DOWN, UNTIL_MOVED);
}

/* Searches on until a node rests on the target, and returns it; -1 if none does. */
static int search_for(gf_fall_route_search *search, gf_fall_pose target)
{
    if (search->nodes.count == 0) {
        const size_t width = (size_t)search->playfield->setup->width;
        memset(search->seen, 0, width * sizeof search->seen[0]);
        memset(search->landed, 0, width * sizeof search->landed[0]);
        visit(search, (node){search->start, .parent = -1});
    }
    const int *landed = &search->landed[target.x][target.state][target.y];
    while (!*landed && search->expanded < search->nodes.count)
        expand(search, (int)search->expanded++);
    return *landed - 1;
}

bool gf_fall_find_route(gf_fall_route_search *search, gf_fall_pose target, gf_fall_route *route)
{
    const gf_fall_piece *kind = &search->playfield->setup->pieces[search->start.piece.letter];
    target.state = kind->shapes[target.state].twin;
    for (int state = 0; state < kind->states; state++)
        if (kind->shapes[state].twin == target.state &&
            go_straight(search, (gf_fall_pose){state, target.x, target.y}, route))
            return true;

    const int end = search_for(search, target);
    route->count = 0;
    for (int at = end; at > 0; at = search->nodes.items[at].parent)
        search->failed |= !GF_PUSH(route, search->nodes.items[at].action);
    for (size_t i = 0; i < route->count / 2; i++) {
        const gf_fall_action later = route->items[i];
        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = later;
    }
    return end >= 0;
}
