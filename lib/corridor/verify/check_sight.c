/* A segment comes and goes behind the far end of a sub, so it is in view just when that end is. */
#include "corridor/verify/verifier.h"

#define DIGITS GF_CORRIDOR_DIGITS

/* Something that comes or goes when a trigger is touched. */
typedef struct {
    gf_corridor_sight_query query;
    const char *event, *trigger, *segment, *subject;
} change;

typedef enum { SPAWN, REMOVAL } change_kind;

static void report(gf_corridor_verifier *verifier, gf_finding_type type, const change *what,
                   gf_corridor_repair repair, gf_short_text problem, gf_short_text remedy)
{
    const gf_corridor_first_sight *sight = &verifier->distances.sights[what->query];
    gf_corridor_add_witness(verifier, type, sight->eye, sight->target);
    gf_findings_add(verifier->findings, type,
                    GF_EVIDENCE(GF_WORD("event", what->event), GF_WORD("segment", what->segment),
                                GF_CORRIDOR_POINT("eye_", sight->eye),
                                GF_CORRIDOR_POINT("target_", sight->target),
                                GF_FIGURE("distance", sight->distance), GF_CORRIDOR_REPAIR(repair)),
                    "%s: the line from (%s, %s) to (%s, %s) is clear.\n%s.", problem.text,
                    DIGITS(sight->eye.x), DIGITS(sight->eye.y), DIGITS(sight->target.x),
                    DIGITS(sight->target.y), remedy.text);
}

/* ", or load within 0.7 s", rounded down; nothing if no time is short enough. */
static gf_short_text or_within(const char *verb, double limit)
{
    const double time = floor(limit * 1000 + 1e-6) / 1000;
    return time > 0 ? gf_format_short(", or %s within %s s", verb, DIGITS(time))
                    : (gf_short_text){""};
}

static gf_short_text or_load_sooner(const gf_corridor_proof *proof)
{
    return or_within("load", fmin(proof->max_load_time, proof->max_unseen_load_time));
}

static void check_change(gf_corridor_verifier *verifier, const change *what, change_kind kind)
{
    const bool spawns = kind == SPAWN;
    const gf_corridor_player *player = verifier->player;
    const gf_corridor_first_sight *sight = &verifier->distances.sights[what->query];
    const double delay = spawns ? player->load_time : player->unload_time;
    if (gf_corridor_hidden_for(sight, player, delay))
        return;

    gf_corridor_repair *known =
        &verifier->sight_repairs[what->query]; /* two changes may share it */
    if (known->length == 0)
        *known = verifier->repairs
                     ? gf_corridor_repair_sight(verifier->layout, player, what->query, delay)
                     : GF_CORRIDOR_NO_REPAIR;
    const gf_corridor_repair repair = gf_corridor_offer(verifier, *known);
    const gf_short_text remedy =
        gf_corridor_repair_advice(repair, "Give the sub a bend that closes this view");
    const char *verb = spawns ? "appears" : "vanishes";
    if (gf_corridor_hidden_for(sight, player, 0)) {
        const double time = gf_corridor_unseen_distance(sight, player) / player->player_speed;
        const gf_short_text sooner = spawns ? or_load_sooner(verifier->proof)
                                            : or_within("unload", verifier->proof->max_unload_time);
        report(verifier,
               spawns ? GF_CORRIDOR_FINDING(LATE_SPAWN_VISIBLE)
                      : GF_CORRIDOR_FINDING(LATE_REMOVAL_VISIBLE),
               what, repair,
               gf_format_short("%s %s %s s after %s, and the player can see there after %s s",
                               what->subject, verb, DIGITS(delay), what->trigger, DIGITS(time)),
               gf_format_short("%s%s", remedy.text, sooner.text));
        return;
    }
    const char *from = sight->seen ? "from" : "of a camera within reach of";
    report(verifier,
           spawns ? GF_CORRIDOR_FINDING(SPAWN_VISIBLE) : GF_CORRIDOR_FINDING(REMOVAL_VISIBLE), what,
           repair, gf_format_short("%s %s in view %s %s", what->subject, verb, from, what->trigger),
           remedy);
    /* Until the trigger fires, nothing is there. */
    if (spawns)
        report(verifier, GF_CORRIDOR_FINDING(VOID_VISIBLE), what, repair,
               gf_format_short("The sub's open end is in view %s %s", from, what->trigger), remedy);
}

static void check_exit(gf_corridor_verifier *verifier)
{
    const gf_corridor_player *player = verifier->player;
    const double distance = verifier->distances.front_to_exit - player->player_radius;
    if (gf_corridor_takes_at_least(distance, player, player->load_time))
        return;
    const gf_corridor_repair repair = verifier->repairs
                                          ? gf_corridor_repair_exit_time(verifier->layout, player)
                                          : GF_CORRIDOR_NO_REPAIR;
    const double time = verifier->proof->max_load_time;
    const gf_short_text problem =
        distance < 0
            ? gf_format_short("Front is so near the exit that a player %s m in radius can touch it "
                              "from inside the sub, before the next main is asked for",
                              DIGITS(player->player_radius))
            : gf_format_short("The next main takes %s s to load, and the player can enter the sub "
                              "%s s after Front",
                              DIGITS(player->load_time), DIGITS(time));
    gf_corridor_offer(verifier, repair);
    const gf_vec2 front = verifier->layout->triggers[GF_CORRIDOR_FRONT].center;
    const gf_vec2 exit = gf_corridor_stride(&verifier->layout->main);
    gf_corridor_add_witness(verifier, GF_CORRIDOR_FINDING(LATE_FOR_SUB_ENTRY), front, exit);
    gf_findings_add(
        verifier->findings, GF_CORRIDOR_FINDING(LATE_FOR_SUB_ENTRY),
        GF_EVIDENCE(GF_WORD("event", "front"), GF_WORD("segment", "M1"),
                    GF_CORRIDOR_POINT("eye_", front), GF_CORRIDOR_POINT("target_", exit),
                    GF_FIGURE("distance", verifier->distances.front_to_exit),
                    GF_FIGURE("max_load_time", time), GF_CORRIDOR_REPAIR(repair)),
        "%s.\n%s%s.", problem.text,
        gf_corridor_repair_advice(repair, "Move Front and Back further from their portals").text,
        or_load_sooner(verifier->proof).text);
}

static void report_early_stage(gf_corridor_verifier *verifier, gf_vec2 at)
{
    const gf_finding_type type = GF_CORRIDOR_FINDING(STAGE_VISIBLE_BEFORE_START);
    gf_corridor_add_witness(verifier, type, at, at);
    gf_findings_add(
        verifier->findings, type,
        GF_EVIDENCE(GF_WORD("event", "start"), GF_WORD("segment", "M0"),
                    GF_CORRIDOR_POINT("eye_", at), GF_CORRIDOR_POINT("target_", at)),
        "The player can walk into the anomaly zone, at (%s, %s), without passing Start.\n"
        "Move the zone beyond Start.",
        DIGITS(at.x), DIGITS(at.y));
}

/* A peek gives an answer away but breaks no illusion, so one that needs the camera swung out ahead
 * of the player is only a warning. A body fires Start early, so its radius does no harm. */
static void check_stage(gf_corridor_verifier *verifier)
{
    static const change stage = {GF_CORRIDOR_START_STAGE, "start", "Start", "M0"};
    const gf_corridor_first_sight *sight = &verifier->distances.sights[stage.query];
    const double boom = sight->seen ? 0 : verifier->player->camera_distance;
    if (!sight->seen && !isnan(verifier->distances.stage_before_start.x)) {
        report_early_stage(verifier, verifier->distances.stage_before_start);
        return;
    }
    if (verifier->layout->stage_zone.count > 0 && !isfinite(sight->distance))
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(STAGE_OUTSIDE), NULL,
                        "No part of the stage zone is on the main's floor, so it was not checked.\n"
                        "Draw it inside main.polygon.");
    if (gf_corridor_hidden_within(sight, boom))
        return;

    const gf_corridor_repair repair =
        verifier->repairs ? gf_corridor_repair_stage(verifier->layout, verifier->player, boom)
                          : GF_CORRIDOR_NO_REPAIR;
    const gf_short_text remedy =
        gf_corridor_repair_advice(repair, "Move the zone further round the bend");
    if (sight->seen)
        report(verifier, GF_CORRIDOR_FINDING(STAGE_VISIBLE_BEFORE_START), &stage,
               gf_corridor_offer(verifier, repair),
               gf_format_short(
                   "The anomaly zone shows before Start is passed, so a player who turns back at "
                   "once gets no verdict"),
               remedy);
    else
        report(verifier, GF_CORRIDOR_FINDING(CAMERA_PEEKS_AT_STAGE), &stage, repair,
               gf_format_short("A camera swung %s m ahead of Start sees the anomaly zone",
                               DIGITS(sight->distance)),
               remedy);
}

void gf_corridor_check_sight(gf_corridor_verifier *verifier)
{
    static const change spawns[] = {
        {GF_CORRIDOR_PAST_BACK, "back", "Back", "M-1", "The turned main"},
        {GF_CORRIDOR_PAST_FRONT, "front", "Front", "M1", "The next main"},
    };
    static const change commit = {GF_CORRIDOR_START_BEHIND, "start-commit", "Start", "M-1",
                                  "The old main"};
    static const change withdrawals[] = {
        {GF_CORRIDOR_START_BEHIND, "start-withdraw", "Start", "M-1", "A withdrawn turned main"},
        {GF_CORRIDOR_START_AHEAD, "start-withdraw", "Start", "M1", "A withdrawn next main"},
    };
    const bool withdraws =
        verifier->logic->machine == GF_CORRIDOR_SAFE && !verifier->logic->obedient;
    check_exit(verifier);
    for (size_t i = 0; i < GF_COUNT(spawns); i++)
        check_change(verifier, &spawns[i], SPAWN);
    check_change(verifier, &commit, REMOVAL);
    for (size_t i = 0; i < GF_COUNT(withdrawals) && withdraws; i++)
        check_change(verifier, &withdrawals[i], REMOVAL);
    check_stage(verifier);
}
