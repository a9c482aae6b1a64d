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

gf_corridor_walker gf_corridor_default_walker(void)
{
    gf_corridor_walker walker = {0};
    gf_fields_init(gf_corridor_walker_fields, &walker);
    return walker;
}

typedef struct {
    gf_corridor_world world;
    gf_corridor_route route;
    double to_station[EXIT + 1]; /* along a main's own path */
    int station, direction;      /* of the last step */
    bool bound;                  /* between a verdict and the next Start */
    gf_corridor_spot spot;
    int64_t goal; /* corridors */
    const gf_run *run;
} simulated_player;

static void place_stations(simulated_player *player)
{
    const double *to = player->route.to_trigger;
    const double start = to[GF_CORRIDOR_START], hall = to[GF_CORRIDOR_FRONT] - start;
    const double stations[] = {0,
                               to[GF_CORRIDOR_BACK],
                               start,
                               start + hall / 3,
                               start + hall * 2 / 3,
                               to[GF_CORRIDOR_FRONT],
                               player->route.main_length};
    memcpy(player->to_station, stations, sizeof stations);
}

/* One step: a stretch of one segment's path, which is walked backwards if the segment is turned. */
typedef struct {
    const gf_corridor_polyline *path;
    gf_corridor_pose pose; /* from the seam */
    int place;
    double from, to;
} stride;

static stride stride_from(const simulated_player *player, int station, int direction)
{
    const int lower = direction > 0 ? station : station - 1;
    const int offset = gf_corridor_station_offset(lower);
    const gf_corridor_route *route = &player->route;
    stride step = {&route->main, {.axis = {1, 0}}, gf_corridor_station_place(lower)};
    if (offset >= EXIT) {
        step.path = &route->sub;
        step.place += offset == EXIT;
        step.from = (offset - EXIT) * route->sub_length / 2;
        step.to = step.from + route->sub_length / 2;
    } else if (gf_corridor_heading_at(&player->world.machine, step.place) < 0) {
        step.pose =
            gf_corridor_pose_of(player->world.config->layout, (gf_corridor_instance){0, -1});
        step.from = player->to_station[EXIT - offset];
        step.to = player->to_station[EXIT - offset - 1];
    } else {
        step.from = player->to_station[offset];
        step.to = player->to_station[offset + 1];
    }
    return direction > 0 ? step : (stride){step.path, step.pose, step.place, step.to, step.from};
}

static gf_corridor_spot along_stride(const void *context, double fraction)
{
    const stride *step = context;
    const gf_vec2 point =
        gf_corridor_polyline_at(step->path, step->from + (step->to - step->from) * fraction);
    return (gf_corridor_spot){0, step->place, gf_corridor_transform(step->pose, point)};
}

static bool goes_on(const simulated_player *player)
{
    return !gf_corridor_world_ended(&player->world) &&
           player->world.result->corridors < player->goal;
}

/* True if that brought the player to a new stage. */
static bool fire_trigger(simulated_player *player)
{
    gf_corridor_trigger trigger;
    if (gf_corridor_world_ended(&player->world) ||
        !gf_corridor_trigger_at(&player->world.machine, player->station, &trigger))
        return false;
    const gf_corridor_effect effect =
        gf_corridor_world_touch(&player->world, player->spot, player->spot.place, trigger);
    player->bound = trigger != GF_CORRIDOR_START && (player->bound || effect.verdict);
    const int64_t corridors = player->world.result->corridors;
    if (effect.new_stage && corridors % 4096 == 0 && player->run->progress &&
        player->goal < INT64_MAX)
        player->run->progress(player->run->progress_context, corridors, player->goal);
    return effect.new_stage;
}

static bool take_step(simulated_player *player, int direction)
{
    const stride step = stride_from(player, player->station, direction);
    const double seconds = fabs(step.to - step.from) / player->world.config->player->player_speed;
    player->spot = gf_corridor_world_advance(&player->world, player->spot.t,
                                             player->spot.t + seconds, along_stride, &step);
    player->station += direction;
    player->direction = direction;
    return fire_trigger(player);
}

static void start_again(simulated_player *player)
{
    gf_corridor_world *world = &player->world;
    gf_corridor_world_reset(world, player->spot.t);
    if (world->result->resets > 0) { /* the player waits until the corridor is back */
        player->spot.t += world->config->player->load_time;
        world->result->duration += world->config->player->load_time;
    }
    player->station = GF_CORRIDOR_FIRST_STATION;
    player->direction = 1;
    player->bound = false;
}

/* Leaves the current main by Front or Back, and goes into the next one's hall. */
static void leave_by(simulated_player *player, gf_corridor_trigger trigger)
{
    const int way = trigger == GF_CORRIDOR_FRONT ? 1 : -1;
    const gf_corridor_machine *machine = &player->world.machine;
    const int direction = way * gf_corridor_heading_at(machine, machine->stage);
    while (goes_on(player) && !take_step(player, direction))
        continue;
    if (goes_on(player))
        take_step(player, direction);
}

static void wander(simulated_player *player, double turn_rate)
{
    gf_random random = gf_random_stream(player->run->seed, 1);
    while (goes_on(player)) {
        const bool turns = gf_random_chance(&random, turn_rate) &&
                           !(player->bound && player->world.config->logic->obedient);
        if (take_step(player, turns ? -player->direction : player->direction) && goes_on(player) &&
            gf_corridor_is_caught(&player->world.game))
            start_again(player);
    }
}

/* ---- Scripts */

static void make_move(simulated_player *player, char move)
{
    if (move == '+' || move == '-')
        take_step(player, move == '+' ? 1 : -1);
    else if (move == '!')
        fire_trigger(player);
    else if (move == 'R' || move == 'r')
        start_again(player);
    else
        leave_by(player, move == 'F' || move == 'f' ? GF_CORRIDOR_FRONT : GF_CORRIDOR_BACK);
}

static void follow_script(simulated_player *player, const char *moves)
{
    /* A script that drifts by one station a round still gets somewhere in this many. */
    enum { IDLE_ROUNDS = 2 * STATIONS };
    for (int idle = 0; idle < IDLE_ROUNDS && goes_on(player); idle++) {
        const int64_t before = player->world.result->corridors;
        for (const char *move = moves; *move && goes_on(player); move++)
            make_move(player, *move);
        if (player->goal == INT64_MAX)
            return;
        if (player->world.result->corridors > before)
            idle = 0;
    }
}

bool gf_corridor_walk(const gf_corridor_walk_config *config, const gf_corridor_walker *walker,
                      const gf_run *run, gf_corridor_walk_result *result, gf_error *error)
{
    if (config->warps)
        return gf_fail(
            error, "a warp layout has no triggers that a script could name; walk it with a trace");
    const gf_corridor_walker wanderer = gf_corridor_default_walker();
    walker = walker ? walker : &wanderer;
    const gf_run usual = gf_default_run();
    run = run ? run : &usual;
    const int64_t unless_told = walker->script ? INT64_MAX : USUAL_CORRIDORS;
    simulated_player player = {
        .goal = walker->corridors == GF_AUTO_INT ? unless_told : walker->corridors, .run = run};
    /* The route is that of a point, and so touches corners that the body would keep it off. */
    const double clearance = gf_corridor_eye_clearance(config->player);
    gf_buffer moves = {0};
    const bool ok =
        gf_corridor_world_open(&player.world, config, clearance, run, result, error) &&
        gf_fields_check(gf_corridor_walker_fields, walker, error) &&
        (!walker->script || gf_corridor_read_script(gf_span_of(walker->script),
                                                    (gf_place){"script"}, &moves, error)) &&
        gf_corridor_route_init(&player.route, config->layout, error);
    if (ok) {
        place_stations(&player);
        start_again(&player);
        if (walker->script)
            follow_script(&player, gf_buffer_text(&moves));
        else
            wander(&player, walker->turn_rate);
    }
    gf_buffer_free(&moves);
    gf_corridor_route_free(&player.route);
    gf_corridor_world_close(&player.world);
    return ok;
}
