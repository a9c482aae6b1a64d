/* Scripted and wandering players, who step from station to station at top speed. */
#include "corridor/walk/route.h"
#include "corridor/walk/script.h"
#include "corridor/walk/world.h"

enum { STATIONS = GF_CORRIDOR_STATIONS, EXIT = STATIONS - 2, USUAL_CORRIDORS = 10 };

const gf_field gf_corridor_walker_fields[] = {
    {GF_FIELD(gf_corridor_walker, script), .initial = "none",
     .help = "Choices to walk, as in FFB or front,front,back. R is being caught; + and - are "
             "single steps, and ! fires the trigger again."},
    {GF_FIELD(gf_corridor_walker, corridors), .initial = "auto", GF_RANGE(1, 1e8),
     .help = "Corridors to walk, repeating the script. auto is the script once, or 10."},
    {GF_FIELD(gf_corridor_walker, turn_rate), .initial = "0.15", GF_RANGE(0, 0.5),
     .help = "The wanderer's chance of turning round at each of a corridor's eight stations."},
    {0},
};

typedef struct {
    gf_corridor_world world;
    gf_corridor_route route;
    double to_station[EXIT + 1]; /* along a main's own path */
    int station, direction;      /* of the last step */
    bool bound;                  /* between a verdict and the next Start */
    gf_corridor_spot spot;
    int64_t goal; /* corridors */
    const gf_run *run;
} pedestrian;

static void place_stations(pedestrian *who)
{
    const double *to = who->route.to_trigger;
    const double start = to[GF_CORRIDOR_START], hall = to[GF_CORRIDOR_FRONT] - start;
    const double stations[] = {0,
                               to[GF_CORRIDOR_BACK],
                               start,
                               start + hall / 3,
                               start + hall * 2 / 3,
                               to[GF_CORRIDOR_FRONT],
                               who->route.main_length};
    memcpy(who->to_station, stations, sizeof stations);
}

/* One step: a stretch of one segment's path, which is walked backwards if the segment is turned. */
typedef struct {
    const gf_corridor_path *path;
    gf_corridor_pose pose; /* from the seam */
    int place;
    double from, to;
} stride;

static stride stride_from(const pedestrian *who, int station, int direction)
{
    const int lower = direction > 0 ? station : station - 1;
    const int offset = gf_corridor_station_offset(lower);
    const gf_corridor_route *route = &who->route;
    stride step = {&route->main, {.axis = {1, 0}}, gf_corridor_station_place(lower)};
    if (offset >= EXIT) {
        step.path = &route->sub;
        step.place += offset == EXIT;
        step.from = (offset - EXIT) * route->sub_length / 2;
        step.to = step.from + route->sub_length / 2;
    } else if (gf_corridor_heading_at(&who->world.machine, step.place) < 0) {
        step.pose = gf_corridor_pose_of(who->world.outing->layout, (gf_corridor_instance){0, -1});
        step.from = who->to_station[EXIT - offset];
        step.to = who->to_station[EXIT - offset - 1];
    } else {
        step.from = who->to_station[offset];
        step.to = who->to_station[offset + 1];
    }
    return direction > 0 ? step : (stride){step.path, step.pose, step.place, step.to, step.from};
}

static gf_corridor_spot along_stride(const void *context, double fraction)
{
    const stride *step = context;
    const gf_vec2 point =
        gf_corridor_path_at(step->path, step->from + (step->to - step->from) * fraction);
    return (gf_corridor_spot){0, step->place, gf_corridor_place(step->pose, point)};
}

static bool goes_on(const pedestrian *who)
{
    return !gf_corridor_world_ended(&who->world) && who->world.walked->corridors < who->goal;
}

/* True if that brought the player to a new stage. */
static bool fire(pedestrian *who)
{
    gf_corridor_trigger trigger;
    if (gf_corridor_world_ended(&who->world) ||
        !gf_corridor_trigger_at(&who->world.machine, who->station, &trigger))
        return false;
    const gf_corridor_effect effect =
        gf_corridor_world_touch(&who->world, who->spot, who->spot.place, trigger);
    who->bound = trigger != GF_CORRIDOR_START && (who->bound || effect.verdict);
    const int64_t corridors = who->world.walked->corridors;
    if (effect.new_stage && corridors % 4096 == 0 && who->run->progress && who->goal < INT64_MAX)
        who->run->progress(who->run->progress_context, corridors, who->goal);
    return effect.new_stage;
}

static bool take_step(pedestrian *who, int direction)
{
    const stride step = stride_from(who, who->station, direction);
    const double seconds = fabs(step.to - step.from) / who->world.outing->player->player_speed;
    who->spot = gf_corridor_world_advance(&who->world, who->spot.t, who->spot.t + seconds,
                                          along_stride, &step);
    who->station += direction;
    who->direction = direction;
    return fire(who);
}

static void start_again(pedestrian *who)
{
    gf_corridor_world_reset(&who->world, who->spot.t);
    who->station = GF_CORRIDOR_FIRST_STATION;
    who->direction = 1;
    who->bound = false;
}

/* Leaves the current main by Front (`way` 1) or Back (-1), and goes into the next one's hall. */
static void choose(pedestrian *who, int way)
{
    const gf_corridor_machine *machine = &who->world.machine;
    const int direction = way * gf_corridor_heading_at(machine, machine->stage);
    while (goes_on(who) && !take_step(who, direction))
        continue;
    if (goes_on(who))
        take_step(who, direction);
}

static void wander(pedestrian *who, double turn_rate)
{
    gf_random random = gf_random_stream(who->run->seed, 1);
    while (goes_on(who)) {
        const bool turns = gf_random_chance(&random, turn_rate) &&
                           !(who->bound && who->world.outing->logic->obedient);
        if (take_step(who, turns ? -who->direction : who->direction) && goes_on(who) &&
            gf_corridor_is_caught(&who->world.game))
            start_again(who);
    }
}

/* ---- Scripts */

static void make_move(pedestrian *who, char move)
{
    if (move == '+' || move == '-')
        take_step(who, move == '+' ? 1 : -1);
    else if (move == '!')
        fire(who);
    else if (move == 'R' || move == 'r')
        start_again(who);
    else
        choose(who, move == 'F' || move == 'f' ? 1 : -1);
}

static void follow(pedestrian *who, const char *moves)
{
    /* A script that drifts by one station a round still gets somewhere in this many. */
    enum { IDLE_ROUNDS = 2 * STATIONS };
    for (int idle = 0; idle < IDLE_ROUNDS && goes_on(who); idle++) {
        const int64_t before = who->world.walked->corridors;
        for (const char *move = moves; *move && goes_on(who); move++)
            make_move(who, *move);
        if (who->goal == INT64_MAX)
            return;
        if (who->world.walked->corridors > before)
            idle = 0;
    }
}

bool gf_corridor_walk(const gf_corridor_outing *outing, const gf_corridor_walker *walker,
                      const gf_run *run, gf_corridor_walked *walked, gf_error *error)
{
    const int64_t unless_told = walker->script ? INT64_MAX : USUAL_CORRIDORS;
    pedestrian who = {.goal = walker->corridors == GF_AUTO_INT ? unless_told : walker->corridors,
                      .run = run};
    gf_buffer moves = {0};
    const bool ok =
        gf_corridor_world_open(&who.world, outing, run, walked, error) &&
        gf_fields_check(gf_corridor_walker_fields, walker, error) &&
        (!walker->script || gf_corridor_read_script(gf_span_of(walker->script),
                                                    (gf_place){"script"}, &moves, error)) &&
        gf_corridor_route_init(&who.route, outing->layout, error);
    if (ok) {
        place_stations(&who);
        start_again(&who);
        if (walker->script)
            follow(&who, gf_buffer_text(&moves));
        else
            wander(&who, walker->turn_rate);
    }
    gf_buffer_free(&moves);
    gf_corridor_route_free(&who.route);
    gf_corridor_world_close(&who.world);
    return ok;
}
