#include "corridor/layout/fields.h"
#include "corridor/machine/search.h"
#include "corridor/verify/audit.h"

enum { BACK = GF_CORRIDOR_BACK, START = GF_CORRIDOR_START, FRONT = GF_CORRIDOR_FRONT };

static double unseen(const gf_corridor_audit *audit, gf_corridor_outlook outlook)
{
    return gf_corridor_tidy(
        fmax(0, gf_corridor_unseen_distance(&audit->survey.glimpses[outlook], audit->player)));
}

static double top_speed(double distance, double time)
{
    return time > 0 ? distance / time : INFINITY;
}

static void find_limits(const gf_corridor_audit *audit)
{
    const gf_corridor_survey *survey = &audit->survey;
    const gf_corridor_player *player = audit->player;
    const double radius = player->player_radius, speed = player->player_speed;
    const double to_exit = gf_corridor_tidy(fmax(0, survey->front_to_exit - radius));
    const double to_sight =
        fmin(unseen(audit, GF_CORRIDOR_PAST_BACK), unseen(audit, GF_CORRIDOR_PAST_FRONT));
    const double to_trigger = fmin(survey->from_start[BACK], survey->from_start[FRONT]);
    const double to_remains =
        fmin(gf_corridor_tidy(fmax(0, to_trigger - 2 * radius)),
             fmin(unseen(audit, GF_CORRIDOR_START_BEHIND), unseen(audit, GF_CORRIDOR_START_AHEAD)));

    double fastest = fmin(top_speed(fmin(to_exit, to_sight), player->load_time),
                          top_speed(to_remains, player->unload_time));
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++)
        fastest = fmin(fastest, (audit->layout->triggers[i].size.x + 2 * radius) * player->fps);

    gf_corridor_proof *proof = audit->proof;
    proof->max_load_time = gf_round_to(to_exit / speed, 12);
    proof->max_unseen_load_time = gf_round_to(to_sight / speed, 12);
    proof->max_unload_time = gf_round_to(to_remains / speed, 12);
    proof->max_player_speed = isfinite(fastest) ? gf_round_to(fastest, 12) : GF_NULL;
    proof->unseen_distance = to_sight;
    for (gf_corridor_outlook i = GF_CORRIDOR_PAST_BACK; i <= GF_CORRIDOR_PAST_FRONT; i++)
        proof->first_sights[i] = (gf_corridor_witness){"first-sight", survey->glimpses[i].eye,
                                                       survey->glimpses[i].target};
}

static void state_requirement(const gf_corridor_audit *audit, int number, const char *statement,
                              double distance, bool otherwise_met)
{
    const gf_corridor_player *player = audit->player;
    const double time = distance / player->player_speed;
    audit->proof->requirements[number - 1] = (gf_corridor_requirement){
        number,
        statement,
        otherwise_met && gf_corridor_lasts(distance, player, player->load_time),
        gf_corridor_tidy(distance),
        gf_corridor_tidy(time),
        gf_corridor_tidy(time - player->load_time),
    };
}

/* A sub is spawned with its main. Requirements 1 and 3 count from that moment, over a sum of
 * shortest walks, which no real walk can beat. */
static void state_requirements(const gf_corridor_audit *audit, bool subs_are_kept)
{
    const gf_corridor_survey *survey = &audit->survey;
    const double radius = audit->player->player_radius;
    const double lead = fmin(survey->to_next_main[BACK], survey->to_next_main[FRONT]);
    const double to_front = lead + survey->from_entry[FRONT] - 2 * radius;
    const double to_back = to_front + survey->to_next_main[FRONT] + survey->from_entry[BACK];
    const gf_corridor_glimpse *behind = &survey->glimpses[GF_CORRIDOR_PAST_BACK];
    state_requirement(audit, 1, "next sub exists before Front", to_front, subs_are_kept);
    state_requirement(audit, 2, "next main exists before the sub is entered",
                      survey->front_to_exit - radius, true);
    state_requirement(audit, 3, "sub just walked exists at Back", to_back, subs_are_kept);
    state_requirement(audit, 4, "turned main exists before the bend is rounded",
                      gf_corridor_unseen_distance(behind, audit->player), !behind->seen);

    const gf_corridor_requirement *first = &audit->proof->requirements[0];
    if (!gf_corridor_lasts(to_front, audit->player, audit->player->load_time) &&
        audit->proof->requirements[1].holds)
        gf_find(audit->findings, GF_ERROR, "late-for-front",
                GF_EVIDENCE(GF_FIGURE("distance", first->distance)),
                "The player can reach Front before the sub beyond it has loaded.\n"
                "Lengthen the main, or load within %s s.",
                GF_CORRIDOR_SAY(first->time));
}

static void report_search(const gf_corridor_audit *audit, const gf_corridor_search *search)
{
    audit->proof->machine_states = search->states;
    memcpy(audit->proof->failing_walk, search->steps, sizeof search->steps);
    if (search->failure == GF_CORRIDOR_SOUND)
        return;
    const gf_corridor_failure_text *failure = &gf_corridor_failures[search->failure];
    const gf_corridor_name culprit = gf_corridor_name_of(search->culprit);
    gf_find(audit->findings, GF_ERROR, failure->code,
            GF_EVIDENCE(GF_WORD("segment", culprit.text), GF_WORD("steps", search->steps),
                        GF_WORD("touches", search->touches)),
            "%s %s. The shortest such walk touches %s.\n"
            "Use the safe machine. `walk --script='%s'`, with the same options, replays this.",
            culprit.text, failure->problem, search->touches, search->steps);
}

static bool loses_a_sub(const gf_corridor_search *search)
{
    return (search->failure == GF_CORRIDOR_REMOVAL_NEXT_TO_PLAYER ||
            search->failure == GF_CORRIDOR_NEIGHBOUR_MISSING) &&
           !gf_corridor_is_main(search->culprit);
}

bool gf_corridor_verify(const gf_corridor_layout *layout, const gf_corridor_player *player,
                        const gf_corridor_logic *logic, const gf_run *run, gf_corridor_proof *proof,
                        gf_error *error)
{
    *proof = (gf_corridor_proof){0};
    gf_corridor_layout prepared = *layout;
    gf_corridor_audit audit = {.layout = &prepared,
                               .player = player,
                               .repairs = run->findings != NULL,
                               .withdraws = logic->machine == GF_CORRIDOR_SAFE && !logic->obedient,
                               .proof = proof};
    gf_corridor_search search;
    if (!gf_fields_check(gf_corridor_player_fields, player, error) ||
        !gf_fields_check(gf_corridor_logic_fields, logic, error) ||
        !gf_corridor_prepare(&prepared, error) ||
        !gf_corridor_take_survey(&prepared, &audit.survey, error) ||
        !gf_corridor_search_walks(logic, &search, error))
        return false;
    audit.findings = gf_findings_new();
    if (!audit.findings)
        return gf_fail_memory(error);

    find_limits(&audit);
    state_requirements(&audit, !loses_a_sub(&search));
    gf_corridor_audit_fit(&audit);
    gf_corridor_audit_triggers(&audit);
    gf_corridor_audit_sight(&audit);
    report_search(&audit, &search);

    proof->errors = (int)gf_findings_total(audit.findings, GF_ERROR);
    proof->passed = proof->errors == 0;
    gf_findings_merge(run->findings, audit.findings, NULL);
    const bool complete = !gf_findings_failed(audit.findings);
    gf_findings_free(audit.findings);
    return complete || gf_fail_memory(error);
}
