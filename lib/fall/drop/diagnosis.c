/* Why a piece did not land where the grid says, and what to do about it. */
#include "fall/drop/world.h"
#include "fall/findings.h"

static void put_length_remedy(gf_buffer *out, const gf_fall_drops *drops)
{
    if (isnan(drops->ray_length_min))
        gf_buffer_add(out, "No one ray length suits this scene; align its boxes with the grid.");
    else
        gf_buffer_printf(out, "Use a ray length strictly between %.6g and %.6g.",
                         drops->ray_length_min, drops->ray_length_max);
}

/* How to make `body` answer a channel with `response`, as a clause. */
static void put_response_remedy(gf_buffer *out, const gf_fall_world *world,
                                const gf_fall_profile *body, int channel, gf_fall_response response)
{
    const gf_fall_project *project = world->filter.project;
    const char *name = project->channels[channel].name;
    if (body == world->made_up)
        gf_buffer_printf(out,
                         "name a preset of the project that answers %s with %s, as `floor_profile` "
                         "and `block_profile`",
                         name, gf_fall_response_names[response]);
    else if (body != gf_fall_find_profile(project, body->name))
        gf_buffer_printf(out, "give the box \"responses\": {\"%s\": \"%s\"}", name,
                         gf_fall_response_names[response]);
    else
        gf_fall_put_edit(out, body, name, response);
}

/* Every step that is needed for the ray to be blocked by `body`. */
static void put_blocking_remedy(gf_buffer *out, const gf_fall_world *world,
                                const gf_fall_profile *body)
{
    const gf_fall_filter *filter = &world->filter;
    const gf_fall_response_pair responses = gf_fall_responses_to(filter, body);
    const char *const next = "; and ", *lead = "To stop it, ";
    if (!gf_fall_is_queried(body->enabled)) {
        gf_buffer_printf(out, "%sturn the query collision of %s on", lead, body->name);
        lead = next;
    }
    if (filter->by == GF_FALL_BY_OBJECT_TYPE && !(filter->object_types >> body->object_type & 1))
        gf_buffer_printf(out,
                         "%sadd %s to `object_types`, since responses play no part in such a trace",
                         lead, filter->project->channels[body->object_type].name);
    if (filter->by != GF_FALL_BY_OBJECT_TYPE && responses.target != GF_FALL_BLOCK) {
        gf_buffer_add(out, lead);
        put_response_remedy(out, world, body, filter->channel, GF_FALL_BLOCK);
        lead = next;
    }
    if (filter->profile && filter->profile != body && responses.ray != GF_FALL_BLOCK) {
        gf_buffer_add(out, lead);
        put_response_remedy(out, world, filter->profile, body->object_type, GF_FALL_BLOCK);
    }
    gf_buffer_put(out, '.');
}

static void explain_fall(gf_buffer *out, gf_buffer *remedy, const gf_fall_world *world,
                         const gf_fall_drops *drops, const gf_fall_landing *landing,
                         const gf_fall_box *ground)
{
    if (landing->row == GF_NULL_INT)
        gf_buffer_printf(out, "falls through %s and never stops: ", ground->name);
    else
        gf_buffer_printf(out, "sinks into %s, to row %d instead of %d: ", ground->name,
                         landing->row, landing->grid_row);
    if (gf_fall_responses_to(&world->filter, ground->body).combined == GF_FALL_BLOCK) {
        gf_buffer_printf(out, "a ray of %.6g is too short to reach it", world->blocks.ray_length);
        put_length_remedy(remedy, drops);
        return;
    }
    gf_fall_put_reason(out, &world->filter, ground->body);
    put_blocking_remedy(remedy, world, ground->body);
}

static void explain_stop(gf_buffer *out, gf_buffer *remedy, const gf_fall_world *world,
                         const gf_fall_drops *drops, const gf_fall_landing *landing,
                         gf_fall_contact stopper)
{
    gf_buffer_printf(out, "stops at row %d instead of %d: ", landing->row, landing->grid_row);
    if (stopper.box->solid == GF_YES) {
        gf_buffer_printf(out, "a ray of %.6g already reaches %s, %.6g away",
                         world->blocks.ray_length, stopper.box->name, stopper.distance);
        put_length_remedy(remedy, drops);
        return;
    }
    gf_buffer_printf(out, "it meets %s, which is not solid, but ", stopper.box->name);
    gf_fall_put_reason(out, &world->filter, stopper.box->body);
    if (world->filter.by == GF_FALL_BY_OBJECT_TYPE) {
        gf_buffer_add(remedy, "Give that box an object type that is not among `object_types`.");
        return;
    }
    gf_buffer_add(remedy, "To let it pass, ");
    put_response_remedy(remedy, world, stopper.box->body, world->filter.channel, GF_FALL_IGNORE);
    gf_buffer_put(remedy, '.');
}

static gf_finding_type finding_for(gf_fall_drop_outcome fault)
{
    if (fault == GF_FALL_FALLS_THROUGH)
        return GF_FALL_FINDING(FALLS_THROUGH);
    return fault == GF_FALL_STOPS_EARLY ? GF_FALL_FINDING(STOPS_EARLY) : GF_FALL_FINDING(SELF_HIT);
}

void gf_fall_diagnose_landing(const gf_fall_world *world, const gf_fall_drops *drops,
                              const gf_fall_landing *landing, const gf_fall_box *ground,
                              gf_fall_contact stopper, gf_findings *findings)
{
    const gf_evidence *evidence = GF_EVIDENCE(
        GF_FIGURE("piece", landing->number),
        GF_FIGURE("row", landing->row == GF_NULL_INT ? GF_NULL : (double)landing->row),
        GF_FIGURE("grid_row", landing->grid_row), GF_FIGURE("ray_length", world->blocks.ray_length),
        GF_FIGURE("ray_length_min", drops->ray_length_min),
        GF_FIGURE("ray_length_max", drops->ray_length_max));
    const char letter = GF_FALL_LETTERS[landing->letter];
    gf_buffer text = {0}, remedy = {0};
    if (landing->outcome == GF_FALL_FALLS_THROUGH) {
        explain_fall(&text, &remedy, world, drops, landing, ground);
    } else if (landing->outcome == GF_FALL_STOPS_EARLY) {
        explain_stop(&text, &remedy, world, drops, landing, stopper);
    } else if (landing->outcome == GF_FALL_SELF_HIT) {
        gf_buffer_add(&text, "never moves: each ray starts inside its own block, and ");
        gf_fall_put_reason(&text, &world->filter, world->falling);
        gf_buffer_add(&remedy,
                      "Turn the piece's collision off while it falls, and on once it lands.");
    }
    if (landing->outcome != GF_FALL_LANDS)
        gf_findings_add(findings, finding_for(landing->outcome), evidence, "Piece %d (%c) %s.\n%s",
                        landing->number, letter, gf_buffer_text(&text), gf_buffer_text(&remedy));

    if (stopper.box && stopper.ambiguous) {
        gf_buffer_clear(&remedy);
        put_length_remedy(&remedy, drops);
        gf_findings_add(
            findings, GF_FALL_FINDING(AMBIGUOUS_CONTACT), evidence,
            "A ray of piece %d (%c) only touches the surface of %s. That was counted as a hit, "
            "but an engine may decide either way.\n%s",
            landing->number, letter, stopper.box->name, gf_buffer_text(&remedy));
    }
    gf_buffer_free(&text);
    gf_buffer_free(&remedy);
}

void gf_fall_warn_of_made_up_preset(const gf_fall_world *world, bool has_floor,
                                    gf_findings *findings)
{
    const bool floor = has_floor && world->floor == world->made_up;
    const bool blocks = world->landed == world->made_up;
    const bool piece = world->made_up && world->falling == world->made_up;
    if (!floor && !blocks && !piece)
        return;
    gf_findings_add(findings, GF_FALL_FINDING(PRESET_ASSUMED),
                    GF_EVIDENCE(GF_WORD("profile", "FieldBlock")),
                    "The project has no preset FieldBlock, so one was made up for %s, and the "
                    "result may not be the game's.\nName the game's own with %s.",
                    floor && blocks ? "the floor and the landed blocks"
                    : floor         ? "the floor"
                    : blocks        ? "the landed blocks"
                                    : "the falling piece",
                    floor && blocks ? "`floor_profile` and `block_profile`"
                    : floor         ? "`floor_profile`"
                    : blocks        ? "`block_profile`"
                                    : "`piece_profile`");
}

bool gf_fall_note_if_off_grid(const gf_fall_world *world, const gf_fall_box *ground,
                              gf_findings *findings)
{
    const double size = world->blocks.block_size;
    const double rows = (ground->high.z - world->blocks.origin.z) / size;
    if (fabs(rows - round(rows)) < 1e-3)
        return false;
    const double gap = (ceil(rows) - rows) * size;
    gf_findings_add(
        findings, GF_FALL_FINDING(OFF_GRID),
        GF_EVIDENCE(GF_WORD("box", ground->name), GF_FIGURE("gap", gap)),
        "The top of %s, at z = %.6g, lies between two rows, so even on the grid a piece rests "
        "%.6g above it.\nMove the box, or give `origin` a z of %.6g.",
        ground->name, ground->high.z, gap, world->blocks.origin.z + (rows - round(rows)) * size);
    return true;
}

void gf_fall_warn_of_no_ground(const gf_fall_world *world, const gf_fall_landing *piece,
                               gf_findings *findings)
{
    const gf_fall_box cell = gf_fall_block_at(&world->blocks, piece->column, 0);
    gf_findings_add(
        findings, GF_FALL_FINDING(FLOOR_ASSUMED), GF_EVIDENCE(GF_FIGURE("piece", piece->number)),
        "The scene has nothing solid under piece %d, which starts at x = %.6g, y = %.6g, so a "
        "floor of field blocks was laid below it.\nMove the field onto the scene with `origin`, "
        "or mark the ground \"solid\": true.",
        piece->number, cell.low.x, world->blocks.origin.y);
}

void gf_fall_report_no_room(const gf_fall_landing *piece, const gf_fall_box *box,
                            gf_findings *findings)
{
    gf_findings_add(
        findings,
        gf_with_severity(GF_FALL_FINDING(NO_ROOM), piece->number > 1 ? GF_NOTE : GF_ERROR),
        GF_EVIDENCE(GF_FIGURE("piece", piece->number)),
        "Piece %d would appear inside %s, so it and any after it were not dropped.\nRaise "
        "`height`, or choose other `columns`.",
        piece->number, box->name);
}
