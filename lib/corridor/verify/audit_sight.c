/* A segment comes and goes behind the far end of a sub, so it is in view just when that end is. */
#include "corridor/verify/audit.h"

#define SAY GF_CORRIDOR_SAY

/* Something that comes or goes when a trigger is touched. */
typedef struct {
    gf_corridor_outlook outlook;
    const char *event, *trigger, *segment, *subject;
} change;

static void report(gf_corridor_audit *audit, gf_severity severity, const char *code,
                   const change *what, gf_corridor_repair repair, gf_short_text problem,
                   gf_short_text remedy)
{
    const gf_corridor_glimpse *glimpse = &audit->survey.glimpses[what->outlook];
    gf_corridor_add_witness(audit, code, glimpse->eye, glimpse->target);
    gf_find(audit->findings, severity, code,
            GF_EVIDENCE(GF_WORD("event", what->event), GF_WORD("segment", what->segment),
                        GF_CORRIDOR_POINT("eye_", glimpse->eye),
                        GF_CORRIDOR_POINT("target_", glimpse->target),
                        GF_FIGURE("distance", glimpse->distance), GF_CORRIDOR_REPAIR(repair)),
            "%s: the line from (%s, %s) to (%s, %s) is clear.\n%s.", problem.text,
            SAY(glimpse->eye.x), SAY(glimpse->eye.y), SAY(glimpse->target.x),
            SAY(glimpse->target.y), remedy.text);
}

static gf_corridor_repair hide(const gf_corridor_audit *audit, const gf_corridor_player *player,
                               const change *what, double time)
{
    return audit->repairs ? gf_corridor_hide(audit->layout, player, what->outlook, time)
                          : GF_CORRIDOR_NO_REPAIR;
}

static void check_change(gf_corridor_audit *audit, const change *what, bool spawns)
{
    const gf_corridor_player *player = audit->player;
    const gf_corridor_glimpse *glimpse = &audit->survey.glimpses[what->outlook];
    const double delay = spawns ? player->load_time : player->unload_time;
    if (gf_corridor_hidden_for(glimpse, player, delay))
        return;

    const gf_corridor_repair repair = hide(audit, player, what, delay);
    const gf_short_text remedy =
        gf_corridor_advise(repair, "Give the sub a bend that closes this view");
    const char *verb = spawns ? "appears" : "vanishes";
    if (gf_corridor_hidden_for(glimpse, player, 0)) {
        const double time = gf_corridor_unseen_distance(glimpse, player) / player->player_speed;
        report(audit, GF_ERROR, spawns ? "late-spawn-visible" : "late-removal-visible", what,
               repair,
               gf_format_short("%s %s %s s after %s, and the player can see there after %s s",
                               what->subject, verb, SAY(delay), what->trigger, SAY(time)),
               gf_format_short("%s, or %s within %s s", remedy.text, spawns ? "load" : "unload",
                               SAY(time)));
        return;
    }
    const char *from = glimpse->seen ? "from" : "of a camera within reach of";
    report(audit, GF_ERROR, spawns ? "spawn-visible" : "removal-visible", what, repair,
           gf_format_short("%s %s in view %s %s", what->subject, verb, from, what->trigger),
           remedy);
    /* Until the trigger fires, nothing is there. */
    if (spawns)
        report(audit, GF_ERROR, "void-visible", what, repair,
               gf_format_short("The sub's open end is in view %s %s", from, what->trigger), remedy);
}

static void check_exit(gf_corridor_audit *audit)
{
    const gf_corridor_player *player = audit->player;
    const double distance = audit->survey.front_to_exit - player->player_radius;
    if (gf_corridor_lasts(distance, player, player->load_time))
        return;
    const gf_corridor_repair repair =
        audit->repairs ? gf_corridor_delay_exit(audit->layout, player) : GF_CORRIDOR_NO_REPAIR;
    const double time = audit->proof->max_load_time;
    const gf_vec2 front = audit->layout->triggers[GF_CORRIDOR_FRONT].center;
    const gf_vec2 exit = gf_corridor_stride(&audit->layout->main);
    gf_corridor_add_witness(audit, "late-for-sub-entry", front, exit);
    gf_find(audit->findings, GF_ERROR, "late-for-sub-entry",
            GF_EVIDENCE(GF_WORD("event", "front"), GF_WORD("segment", "M1"),
                        GF_CORRIDOR_POINT("eye_", front), GF_CORRIDOR_POINT("target_", exit),
                        GF_FIGURE("distance", audit->survey.front_to_exit),
                        GF_FIGURE("max_load_time", time), GF_CORRIDOR_REPAIR(repair)),
            "The next main takes %s s to load, and the player can enter the sub %s s after "
            "Front.\n%s, or load within %s s.",
            SAY(player->load_time), SAY(time),
            gf_corridor_advise(repair, "Move Front and Back further from their portals").text,
            SAY(time));
}

/* A peek gives an answer away but breaks no illusion, so one that needs the camera swung out ahead
 * of the player is only a warning. A body fires Start early, so its radius does no harm. */
static void check_stage(gf_corridor_audit *audit)
{
    static const change stage = {GF_CORRIDOR_START_STAGE, "start", "Start", "M0"};
    const gf_corridor_glimpse *glimpse = &audit->survey.glimpses[stage.outlook];
    gf_corridor_player watcher = *audit->player;
    watcher.camera_distance = (glimpse->seen ? 0 : watcher.camera_distance) - watcher.player_radius;
    if (audit->layout->stage_zone.count > 0 && !isfinite(glimpse->distance))
        gf_find(audit->findings, GF_WARNING, "stage-outside", NULL,
                "No part of the stage zone is on the main's floor, so it was not checked.\n"
                "Draw it inside main.polygon.");
    if (gf_corridor_hidden_for(glimpse, &watcher, 0))
        return;

    const gf_corridor_repair repair = hide(audit, &watcher, &stage, 0);
    const gf_short_text remedy = gf_corridor_advise(repair, "Move the zone further round the bend");
    if (glimpse->seen)
        report(audit, GF_ERROR, "stage-visible-before-start", &stage, repair,
               gf_format_short(
                   "The anomaly zone shows before Start is passed, so a player who turns back at "
                   "once gets no verdict"),
               remedy);
    else
        report(audit, GF_WARNING, "camera-peeks-at-stage", &stage, repair,
               gf_format_short("A camera swung %s m ahead of Start sees the anomaly zone",
                               SAY(glimpse->distance)),
               remedy);
}

void gf_corridor_audit_sight(gf_corridor_audit *audit)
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
    check_exit(audit);
    for (size_t i = 0; i < GF_COUNT(spawns); i++)
        check_change(audit, &spawns[i], true);
    check_change(audit, &commit, false);
    for (size_t i = 0; i < GF_COUNT(withdrawals) && audit->withdraws; i++)
        check_change(audit, &withdrawals[i], false);
    check_stage(audit);
}
