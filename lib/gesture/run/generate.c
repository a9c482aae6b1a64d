#include "gesture/run/generate.h"
#include "core/math/random.h"
#include "gesture/config.h"
#include "gesture/units.h"

#define LABEL(kind) (UINT32_C(1) << (kind))
enum { MAX_FINGERS = 4 };

const gf_field gf_gesture_generate_fields[] = {
    {GF_FIELD(gf_gesture_generate_config, count), .initial = "100", GF_RANGE(1, 1e7),
     .help = "How many gestures the player makes."},
    {GF_FIELD(gf_gesture_generate_config, gestures), .initial = "auto",
     .help = "The kinds to draw from, as in tap,flick; by default all."},
    {GF_FIELD(gf_gesture_generate_config, jitter), .unit = "dp", .initial = "0.5", GF_RANGE(0, 100),
     .help = "The standard deviation of the noise on each coordinate."},
    {GF_FIELD(gf_gesture_generate_config, sloppiness), .initial = "1", GF_RANGE(0.1, 10),
     .help = "Multiplies how long taps last, how far they slide, and the pause in a double tap."},
    {GF_FIELD(gf_gesture_generate_config, fault_rate), .initial = "0.05", GF_RANGE(0, 1),
     .help = "The chance, for each contact, of each fault: a move after the release, a release at "
             "(0,0), and in a hold a dropout."},
    {0},
};

typedef enum { STEADY, EASED, ACCELERATING } easing; /* linear, smoothstep, quadratic */

/* Fingers evenly spaced on a circle, which travels, grows and turns, and then rests. */
typedef struct {
    int fingers;
    uint32_t labels;
    double duration, rest;
    easing easing;
    gf_vec2 from, travel;
    double radius, growth, angle, turn;
} motion;

typedef struct {
    const gf_gesture_generator *generator;
    gf_random random;
    int64_t frame, faults;
    gf_vec2 reported[MAX_FINGERS];
    bool stopped;
} player;

static double between(player *p, double low, double high)
{
    return gf_random_between(&p->random, low, high);
}

static gf_vec2 polar(double length, double angle)
{
    return (gf_vec2){length * cos(angle), length * sin(angle)};
}

static gf_vec2 random_offset(player *p, double shortest, double longest)
{
    const double length = between(p, shortest, longest);
    return polar(length, between(p, 0, 2 * M_PI));
}

static int64_t frames_in(const player *p, double seconds)
{
    return llrint(ceil(seconds * p->generator->sample_rate));
}

static bool misbehaves(player *p)
{
    const bool fault = gf_random_chance(&p->random, p->generator->config.fault_rate);
    p->faults += fault;
    return fault;
}

static void send(player *p, gf_gesture_phase phase, int finger, gf_vec2 at, uint32_t labels)
{
    const gf_gesture_generator *generator = p->generator;
    const int64_t time_ns = llrint((double)p->frame * 1e6 / generator->sample_rate) * 1000;
    const gf_gesture_event event = {time_ns, phase, .id = finger, .at = at, .labels = labels};
    if (generator->take && !p->stopped)
        p->stopped = !generator->take(generator->context, &event);
}

/* Where the device sees a finger when this `share` of the motion's time has passed. */
static gf_vec2 sensed_position(player *p, const motion *m, int finger, double share)
{
    const double done = m->easing == EASED          ? share * share * (3 - 2 * share)
                        : m->easing == ACCELERATING ? share * share
                                                    : share;
    gf_vec2 at = gf_vec2_add(gf_vec2_add(m->from, gf_vec2_scale(m->travel, done)),
                             polar(m->radius + m->growth * done,
                                   m->angle + m->turn * done + 2 * M_PI * finger / m->fingers));
    at.x = round(10 * (at.x + gf_random_normal(&p->random, p->generator->config.jitter))) / 10;
    at.y = round(10 * (at.y + gf_random_normal(&p->random, p->generator->config.jitter))) / 10;
    return p->reported[finger] = at;
}

/* A resting finger sends nothing, unless it drops out for a frame. */
static void rest(player *p, const motion *m)
{
    const int64_t end = p->frame + frames_in(p, m->rest);
    if (m->labels == LABEL(GF_GESTURE_LONG_PRESS) && end - p->frame > 3 && misbehaves(p)) {
        p->frame += (end - p->frame) / 2;
        send(p, GF_PHASE_UP, 0, p->reported[0], 0);
        p->frame++;
        send(p, GF_PHASE_DOWN, 0, p->reported[0], 0);
    }
    p->frame = end;
}

static void perform(player *p, const motion *m)
{
    for (int i = 0; i < m->fingers; i++) {
        p->frame += i > 0 && gf_random_chance(&p->random, 0.5);
        send(p, GF_PHASE_DOWN, i, sensed_position(p, m, i, 0), i == 0 ? m->labels : 0);
    }
    const int64_t moves = frames_in(p, m->duration) > 1 ? frames_in(p, m->duration) - 1 : 1;
    for (int64_t move = 1; move <= moves; move++) {
        p->frame++;
        for (int i = 0; i < m->fingers; i++)
            send(p, GF_PHASE_MOVE, i, sensed_position(p, m, i, (double)move / (double)moves), 0);
    }
    rest(p, m);
    for (int i = 0; i < m->fingers; i++) {
        p->frame += i == 0 || gf_random_chance(&p->random, 0.5);
        send(p, GF_PHASE_UP, i, misbehaves(p) ? (gf_vec2){0, 0} : p->reported[i], 0);
        if (misbehaves(p))
            send(p, GF_PHASE_MOVE, i, p->reported[i], 0);
    }
}

/* ---- What a player does for each kind. The order of the draws is part of the seeded output. */

static void shape_tap(player *p, motion *m)
{
    const double sloppiness = p->generator->config.sloppiness;
    m->duration = sloppiness * between(p, 0.05, 0.14);
    m->travel = random_offset(p, 0, 3 * sloppiness);
}

static void shape_stroke(player *p, motion *m, easing curve)
{
    m->easing = curve;
    m->duration = curve == ACCELERATING ? between(p, 0.08, 0.18) : between(p, 0.4, 0.8);
    m->travel = random_offset(p, 80, 180);
}

static void shape_pair(player *p, motion *m, gf_gesture_kind kind)
{
    const double sign = gf_random_chance(&p->random, 0.5) ? 1 : -1;
    m->easing = EASED;
    m->duration = between(p, 0.3, 0.6);
    m->travel = random_offset(p, 0, 4);
    if (kind == GF_GESTURE_PINCH)
        m->growth = sign * between(p, 20, 35);
    else
        m->turn = sign * gf_radians(between(p, 35, 90));
}

static void play_double_tap(player *p, motion *m)
{
    const gf_gesture_double_tap mode = p->generator->double_tap;
    const uint32_t each = mode == GF_DOUBLE_TAP_EXCLUSIVE ? 0 : LABEL(GF_GESTURE_TAP);
    shape_tap(p, m);
    m->labels = each;
    perform(p, m);
    p->frame += frames_in(p, p->generator->config.sloppiness * between(p, 0.07, 0.16));
    m->from = gf_vec2_add(m->from, random_offset(p, 0, 20));
    shape_tap(p, m);
    m->labels = each | (mode == GF_DOUBLE_TAP_OFF ? 0 : LABEL(GF_GESTURE_DOUBLE_TAP));
}

static void play(player *p, gf_gesture_kind kind)
{
    motion m = {.fingers = kind < GF_GESTURE_TWO_FINGER_TAP ? 1 : 2, .labels = LABEL(kind)};
    m.from.x = between(p, 260, 640);
    m.from.y = between(p, 260, 340);
    m.angle = between(p, 0, 2 * M_PI);
    m.radius = m.fingers > 1 ? between(p, 55, 80) : 0;
    switch (kind) {
    case GF_GESTURE_DOUBLE_TAP:
        play_double_tap(p, &m);
        break;
    case GF_GESTURE_LONG_PRESS:
        shape_tap(p, &m);
        m.rest = between(p, 0.7, 1.3);
        break;
    case GF_GESTURE_SWIPE: /* either it slows down, or it stops dead and waits */
        shape_stroke(p, &m, gf_random_chance(&p->random, 0.25) ? ACCELERATING : EASED);
        m.rest = m.easing == ACCELERATING ? between(p, 0.08, 0.2) : 0;
        break;
    case GF_GESTURE_FLICK:
        shape_stroke(p, &m, ACCELERATING);
        m.labels |= LABEL(GF_GESTURE_SWIPE);
        break;
    case GF_GESTURE_MULTI_FINGER_SWIPE:
    case GF_GESTURE_TWO_FINGER_SWIPE:
        m.fingers = kind == GF_GESTURE_TWO_FINGER_SWIPE ? 2 : 3 + gf_random_below(&p->random, 2);
        shape_stroke(p, &m, EASED);
        break;
    case GF_GESTURE_PINCH:
    case GF_GESTURE_ROTATE:
        shape_pair(p, &m, kind);
        break;
    default:
        shape_tap(p, &m);
    }
    perform(p, &m);
    p->frame += frames_in(p, between(p, 0.9, 1.5));
}

gf_gesture_generator gf_gesture_default_generator(void)
{
    gf_gesture_generator generator = {.sample_rate = GF_GENERATED_RATE, .seed = 1};
    gf_fields_init(gf_gesture_generate_fields, &generator.config);
    return generator;
}

bool gf_gesture_generate(const gf_gesture_generator *generator, int64_t *faults, gf_error *error)
{
    const gf_gesture_generate_config *config = &generator->config;
    uint32_t kinds = GF_GESTURE_ALL_KINDS;
    if (!gf_fields_check(gf_gesture_generate_fields, config, error) ||
        (config->gestures && !gf_gesture_parse_kinds(gf_span_of(config->gestures), &kinds, error)))
        return false;
    if (!(generator->sample_rate >= 1 && generator->sample_rate <= 1e4))
        return gf_fail(error, "`sample_rate` must be from 1 to 10000 for a log to be generated");
    gf_gesture_kind choices[GF_GESTURE_KINDS];
    int choice_count = 0;
    for (gf_gesture_kind kind = 0; kinds >> kind; kind++)
        if (kinds >> kind & 1)
            choices[choice_count++] = kind;
    if (choice_count == 0)
        return gf_fail(error, "gestures must name at least one gesture");

    player p = {.generator = generator};
    for (int64_t i = 0; i < config->count && !p.stopped; i++) {
        p.random = gf_random_stream(generator->seed, i);
        play(&p, choices[gf_random_below(&p.random, choice_count)]);
    }
    if (faults)
        *faults = p.faults;
    return true;
}
