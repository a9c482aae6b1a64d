/* A segment comes and goes behind the far end of a sub, so it is in view just when that end is. */
#include "corridor/audit.h"
#include "corridor/repair.h"

#include <stdio.h>

#define SAY GF_CORRIDOR_SAY

static const gf_corridor_repair no_repair = {GF_CORRIDOR_NO_EDIT, GF_NULL};

static const struct {
    const char *dimension, *advice;
} edits[] = {
    [GF_CORRIDOR_NO_EDIT] = {"none", NULL},
    [GF_CORRIDOR_LENGTHEN_JOG] = {"jog", "Lengthen the sub's jog"},
    [GF_CORRIDOR_LENGTHEN_LEGS] = {"leg_length", "Lengthen the main at each portal"},
    [GF_CORRIDOR_RETRACT_START] = {"start", "Move Start towards Back"},
};

typedef struct {
    char text[240];
} sentence;

static sentence say(const char *format, ...) GF_PRINTF(1, 2);
static sentence say(const char *format, ...)
{
    sentence said;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    return said;
}

/* Without its full stop, so that another way out can follow. */
static sentence advise(gf_corridor_repair repair, const char *otherwise)
{
    return repair.edit == GF_CORRIDOR_NO_EDIT
               ? say("%s", otherwise)
               : say("%s by %s m", edits[repair.edit].advice, SAY(repair.length));
}

/* Something that comes or goes when a trigger is touched. */
typedef struct {
    gf_corridor_outlook outlook;
    const char *event, *trigger, *segment, *subject;
} change;

static void report(gf_corridor_audit *audit, gf_severity severity, const char *code,
                   const change *what, gf_corridor_repair repair, sentence problem, sentence remedy)
{
    const gf_corridor_glimpse *glimpse = &audit->survey.glimpses[what->outlook];
    gf_corridor_add_witness(audit, code, glimpse->eye, glimpse->target);
    gf_find(audit->findings, severity, code,
            GF_EVIDENCE(GF_WORD("event", what->event), GF_WORD("segment", what->segment),
                        GF_FIGURE("eye_x", glimpse->eye.x), GF_FIGURE("eye_y", glimpse->eye.y),
                        GF_FIGURE("target_x", glimpse->target.x),
                        GF_FIGURE("target_y", glimpse->target.y),
                        GF_FIGURE("distance", glimpse->distance),
                        GF_WORD("repair", edits[repair.edit].dimension),
                        GF_FIGURE("repair_length", repair.length)),
            "%s: the line from (%s, %s) to (%s, %s) is clear.\n%s.", problem.text,
            SAY(glimpse->eye.x), SAY(glimpse->eye.y), SAY(glimpse->target.x),
            SAY(glimpse->target.y), remedy.text);
}

static gf_corridor_repair hide(const gf_corridor_audit *audit, const gf_corridor_player *player,
                               const change *what, double time)
{
    return audit->repairs ? gf_corridor_hide(audit->layout, player, what->outlook, time)
                          : no_repair;
}

static void check_change(gf_corridor_audit *audit, const change *what, bool spawns)
{
    const gf_corridor_player *player = audit->player;
    const gf_corridor_glimpse *glimpse = &audit->survey.glimpses[what->outlook];
    const double delay = spawns ? player->load_time : player->unload_time;
    if (gf_corridor_hidden_for(glimpse, player, delay))
        return;

    const gf_corridor_repair repair = hide(audit, player, what, delay);
    const sentence remedy = advise(repair, "Give the sub a bend that closes this view");
    const char *verb = spawns ? "appears" : "vanishes";
    if (gf_corridor_hidden_for(glimpse, player, 0)) {
        const double time = gf_corridor_unseen_distance(glimpse, player) / player->player_speed;
        report(audit, GF_ERROR, spawns ? "late-spawn-visible" : "late-removal-visible", what,
               repair,
               say("%s %s %s s after %s, and the player can see there after %s s", what->subject,
                   verb, SAY(delay), what->trigger, SAY(time)),
               say("%s, or %s within %s s", remedy.text, spawns ? "load" : "unload", SAY(time)));
        return;
    }
    const char *from = glimpse->seen ? "from" : "of a camera within reach of";
    report(audit, GF_ERROR, spawns ? "spawn-visible" : "removal-visible", what, repair,
           say("%s %s in view %s %s", what->subject, verb, from, what->trigger), remedy);
    /* Until the trigger fires, nothing is there. */
    if (spawns)
        report(audit, GF_ERROR, "void-visible", what, repair,
               say("The sub's open end is in view %s %s", from, what->trigger), remedy);
}

static void check_exit(gf_corridor_audit *audit)
{
    const gf_corridor_player *player = audit->player;
    const double distance = audit->survey.front_to_exit - player->player_radius;
    if (gf_corridor_lasts(distance, player, player->load_time))
        return;
    const gf_corridor_repair repair =
        audit->repairs ? gf_corridor_delay_exit(audit->layout, player) : no_repair;
    const double time = audit->proof->max_load_time;
    gf_corridor_add_witness(audit, "late-for-sub-entry",
                            audit->layout->triggers[GF_CORRIDOR_FRONT].center,
                            gf_corridor_stride(&audit->layout->main));
    gf_find(audit->findings, GF_ERROR, "late-for-sub-entry",
            GF_EVIDENCE(GF_WORD("event", "front"), GF_WORD("segment", "M1"),
                        GF_FIGURE("distance", audit->survey.front_to_exit),
                        GF_FIGURE("max_load_time", time),
                        GF_WORD("repair", edits[repair.edit].dimension),
                        GF_FIGURE("repair_length", repair.length)),
            "The next main takes %s s to load, and the player can enter the sub %s s after "
            "Front.\n%s, or load within %s s.",
            SAY(player->load_time), SAY(time),
            advise(repair, "Move Front and Back further from their portals").text, SAY(time));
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
    const sentence remedy = advise(repair, "Move the zone further round the bend");
    if (glimpse->seen)
        report(audit, GF_ERROR, "stage-visible-before-start", &stage, repair,
               say("The anomaly zone shows before Start is passed, so a player who turns back at "
                   "once gets no verdict"),
               remedy);
    else
        report(
            audit, GF_WARNING, "camera-peeks-at-stage", &stage, repair,
            say("A camera swung %s m ahead of Start sees the anomaly zone", SAY(glimpse->distance)),
            remedy);
}

void gf_corridor_audit_sight(gf_corridor_audit *audit)
{
    static const change spawns[] = {
        {GF_CORRIDOR_PAST_BACK, "back", "Back", "M-1", "The turned main"},
        {GF_CORRIDOR_PAST_FRONT, "front", "Front", "M1", "The next main"},
    };
    static const change removals[] = {
        {GF_CORRIDOR_START_BEHIND, "start-commit", "Start", "M-1", "The old main"},
        {GF_CORRIDOR_START_BEHIND, "start-withdraw", "Start", "M-1", "A withdrawn turned main"},
        {GF_CORRIDOR_START_AHEAD, "start-withdraw", "Start", "M1", "A withdrawn next main"},
    };
    check_exit(audit);
    for (size_t i = 0; i < GF_COUNT(spawns); i++)
        check_change(audit, &spawns[i], true);
    for (size_t i = 0; i < GF_COUNT(removals); i++)
        check_change(audit, &removals[i], false);
    check_stage(audit);
}
