/* gf_corridor_verify: measures the layout, model-checks the machine, states the four requirements
 * and the limits, and runs the checks. */
#include "corridor/layout/fields.h"
#include "corridor/machine/model_check.h"
#include "corridor/verify/causes.h"
#include "corridor/verify/verifier.h"

/* The errors that have a clear line of sight as their witness, and those that a slower player
 * would not meet. */
#define SIGHTINGS                                                                               \
    "spawn-visible|void-visible|removal-visible|late-spawn-visible|late-removal-visible|stage-" \
    "visible-before-start"
#define MATTERS_OF_SPEED                                                                        \
    "late-for-front|late-for-sub-entry|late-spawn-visible|late-removal-visible|unload-overlap|" \
    "trigger-skipped"

enum { BACK = GF_CORRIDOR_BACK, START = GF_CORRIDOR_START, FRONT = GF_CORRIDOR_FRONT };

/* The four requirements, by the segment that must be there in time. Reports number them from 1. */
typedef enum { NEXT_SUB, NEXT_MAIN, KEPT_SUB, TURNED_MAIN } requirement;

static double unseen(const gf_corridor_verifier *verifier, gf_corridor_sight_query query)
{
    return gf_corridor_rounded(
        fmax(0, gf_corridor_unseen_distance(&verifier->distances.sights[query], verifier->player)));
}

static double top_speed(double distance, double time)
{
    return time > 0 ? distance / time : INFINITY;
}

static double from_spawn_to_front(const gf_corridor_verifier *verifier)
{
    const gf_corridor_distances *distances = &verifier->distances;
    return fmin(distances->to_next_main[BACK], distances->to_next_main[FRONT]) +
           distances->from_entry[FRONT] - 2 * verifier->player->player_radius;
}

static void find_limits(const gf_corridor_verifier *verifier)
{
    const gf_corridor_distances *distances = &verifier->distances;
    const gf_corridor_player *player = verifier->player;
    const double radius = player->player_radius, speed = player->player_speed;
    const double to_exit = gf_corridor_rounded(fmax(0, distances->front_to_exit - radius));
    const double to_sight =
        fmin(unseen(verifier, GF_CORRIDOR_PAST_BACK), unseen(verifier, GF_CORRIDOR_PAST_FRONT));
    const double to_trigger = fmin(distances->from_start[BACK], distances->from_start[FRONT]);
    const double to_remains = fmin(gf_corridor_rounded(fmax(0, to_trigger - 2 * radius)),
                                   fmin(unseen(verifier, GF_CORRIDOR_START_BEHIND),
                                        unseen(verifier, GF_CORRIDOR_START_AHEAD)));

    const double to_need = fmin(fmin(to_exit, to_sight), fmax(0, from_spawn_to_front(verifier)));
    double fastest =
        fmin(top_speed(to_need, player->load_time), top_speed(to_remains, player->unload_time));
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++)
        fastest = fmin(fastest, (verifier->layout->triggers[i].size.x + 2 * radius) * player->fps);

    gf_corridor_proof *proof = verifier->proof;
    proof->max_load_time = gf_round_to(to_exit / speed, 12);
    proof->max_unseen_load_time = gf_round_to(to_sight / speed, 12);
    proof->max_unload_time = gf_round_to(to_remains / speed, 12);
    proof->max_player_speed = isfinite(fastest) ? gf_round_to(fastest, 12) : GF_NULL;
    proof->unseen_distance = to_sight;
    for (gf_corridor_sight_query i = GF_CORRIDOR_PAST_BACK; i <= GF_CORRIDOR_PAST_FRONT; i++)
        proof->first_sights[i] = (gf_corridor_witness){"first-sight", distances->sights[i].eye,
                                                       distances->sights[i].target};
}

static void state_requirement(const gf_corridor_verifier *verifier, requirement which,
                              const char *statement, double distance)
{
    const gf_corridor_player *player = verifier->player;
    const bool holds = gf_corridor_takes_at_least(distance, player, player->load_time);
    const double time = fmax(distance, 0) / player->player_speed;
    verifier->proof->requirements[which] = (gf_corridor_requirement){
        (int)which + 1,
        statement,
        holds,
        gf_corridor_rounded(fmax(distance, 0)),
        gf_corridor_rounded(time),
        gf_corridor_rounded(time - player->load_time),
    };
}

/* No margin can save a requirement that the machine breaks. */
static void lose(gf_corridor_requirement *row, const char *statement)
{
    *row = (gf_corridor_requirement){row->requirement, statement, false, GF_NULL, GF_NULL, GF_NULL};
}

/* A sub is spawned with its main. Requirements 1 and 3 count from that moment, over a sum of
 * shortest walks, which no real walk can beat. */
static void state_requirements(const gf_corridor_verifier *verifier, bool subs_are_kept)
{
    const gf_corridor_distances *distances = &verifier->distances;
    const double radius = verifier->player->player_radius;
    const double to_front = from_spawn_to_front(verifier);
    const double to_back = to_front + distances->to_next_main[FRONT] + distances->from_entry[BACK];
    const gf_corridor_first_sight *behind = &distances->sights[GF_CORRIDOR_PAST_BACK];
    state_requirement(verifier, NEXT_SUB, "next sub exists before Front", to_front);
    state_requirement(verifier, NEXT_MAIN, "next main exists before the sub is entered",
                      distances->front_to_exit - radius);
    state_requirement(verifier, KEPT_SUB, "sub just walked exists at Back", to_back);
    state_requirement(verifier, TURNED_MAIN, "turned main exists before the bend is rounded",
                      gf_corridor_unseen_distance(behind, verifier->player));

    gf_corridor_requirement *requirements = verifier->proof->requirements;
    if (!subs_are_kept) {
        lose(&requirements[NEXT_SUB], "next sub exists before Front (the machine loses it)");
        lose(&requirements[KEPT_SUB], "sub just walked exists at Back (the machine loses it)");
    }
    requirements[TURNED_MAIN].holds &= !behind->seen;
    if (!gf_corridor_takes_at_least(to_front, verifier->player, verifier->player->load_time) &&
        requirements[NEXT_MAIN].holds)
        gf_findings_add(verifier->findings, GF_CORRIDOR_FINDING(LATE_FOR_FRONT),
                        GF_EVIDENCE(GF_FIGURE("distance", gf_corridor_rounded(to_front))),
                        "The player can reach Front before the sub beyond it has loaded.\n"
                        "Lengthen the main, or load within %s s.",
                        GF_CORRIDOR_DIGITS(to_front / verifier->player->player_speed));
}

static void report_search(const gf_corridor_model_check *search, gf_corridor_proof *proof,
                          gf_findings *findings)
{
    proof->machine_states = search->states;
    memcpy(proof->failing_walk, search->steps, sizeof search->steps);
    if (search->failure == GF_CORRIDOR_NO_FAILURE)
        return;
    proof->errors++;
    const gf_corridor_failure_text *failure = &gf_corridor_failures[search->failure];
    const gf_corridor_name culprit = gf_corridor_name_of(search->culprit);
    gf_findings_add(
        findings, *failure->finding,
        GF_EVIDENCE(GF_WORD("segment", culprit.text), GF_WORD("steps", search->steps),
                    GF_WORD("touches", search->touches)),
        "%s %s. The shortest such walk touches %s.\n"
        "Use the safe machine. To replay this, walk with `script=%s` and the same options.",
        culprit.text, failure->problem, search->touches, search->steps);
}

static bool loses_a_sub(const gf_corridor_model_check *search)
{
    return (search->failure == GF_CORRIDOR_REMOVAL_NEXT_TO_PLAYER ||
            search->failure == GF_CORRIDOR_NEIGHBOUR_MISSING) &&
           !gf_corridor_is_main(search->culprit);
}

static bool fails_at_any_speed(const gf_corridor_verifier *verifier)
{
    return gf_findings_total(verifier->findings, GF_ERROR) >
               gf_corridor_count_of(verifier->findings, MATTERS_OF_SPEED) ||
           verifier->distances.front_to_exit + GF_CORRIDOR_SLACK < verifier->player->player_radius;
}

static void conclude(const gf_corridor_verifier *verifier, const gf_corridor_model_check *search,
                     gf_findings *findings)
{
    gf_corridor_proof *proof = verifier->proof;
    proof->errors = gf_corridor_add_by_cause(findings, verifier->findings);
    report_search(search, proof, findings);
    proof->passed = proof->errors == 0;
    proof->sightings = gf_corridor_count_of(verifier->findings, SIGHTINGS);
    if (search->failure != GF_CORRIDOR_NO_FAILURE || fails_at_any_speed(verifier))
        proof->max_player_speed = 0;
}

bool gf_corridor_prove(const gf_corridor_layout *layout, const gf_corridor_player *player,
                       const gf_corridor_logic *logic, gf_findings *findings,
                       gf_corridor_proof *proof, gf_corridor_repair *first_repair, gf_error *error)
{
    *proof = (gf_corridor_proof){0};
    gf_corridor_layout prepared = *layout;
    gf_corridor_verifier verifier = {&prepared, player, logic, .repairs = findings || first_repair,
                                     .proof = proof};
    gf_corridor_model_check search;
    if (!gf_fields_check(gf_corridor_player_fields, player, error) ||
        !gf_corridor_check_logic(logic, error) || !gf_corridor_prepare(&prepared, error) ||
        !gf_corridor_measure_distances(&prepared, gf_corridor_eye_clearance(player),
                                       &verifier.distances, error) ||
        !gf_corridor_check_model(logic, &search, error))
        return false;
    verifier.findings = gf_findings_new();
    if (!verifier.findings)
        return gf_fail_memory(error);

    find_limits(&verifier);
    state_requirements(&verifier, !loses_a_sub(&search));
    gf_corridor_check_seams(&verifier);
    gf_corridor_check_triggers(&verifier);
    gf_corridor_check_sight(&verifier);
    conclude(&verifier, &search, findings);

    if (first_repair)
        *first_repair = verifier.first_repair;
    const bool complete = !gf_findings_failed(verifier.findings);
    gf_findings_free(verifier.findings);
    return complete || gf_fail_memory(error);
}

bool gf_corridor_verify(const gf_corridor_layout *layout, const gf_corridor_player *player,
                        const gf_corridor_logic *logic, const gf_run *run, gf_corridor_proof *proof,
                        gf_error *error)
{
    return gf_corridor_prove(layout, player, logic, run ? run->findings : NULL, proof, NULL, error);
}
