/* bouncecalc trace: the path of one ball. */
#include "bounce/findings.h"
#include "bouncecalc.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_PLOTTED = 2000 }; /* contacts */

typedef struct {
    const char *hit;
    gf_bounce_contact contact;
} row;

static const gf_field result_fields[] = {
    {GF_FIELD_AS("contacts_made", gf_bounce_path, contacts),
     .help = "fewer than `contacts` if the ball was lost"},
    {GF_FIELD(gf_bounce_path, duration), .unit = "s", .help = "until the last contact"},
    {GF_FIELD(gf_bounce_path, paddle_hits)},
    {GF_FIELD(gf_bounce_path, bricks_broken)},
    {GF_FIELD(gf_bounce_path, bricks_left), .help = "not counting solid ones"},
    {GF_FIELD(gf_bounce_path, lost),
     .help = "whether the ball got past the paddle, or through a wall"},
    {GF_FIELD(gf_bounce_path, looped), .help = "whether the path began to repeat"},
    {0},
};

static const gf_field columns[] = {
    {GF_FIELD_AS("t", row, contact.t), .unit = "s"},
    {GF_FIELD(row, hit), .help = "left, right, top, bottom, paddle, or brick0, brick1, ..."},
    {GF_FIELD_AS("x", row, contact.position.x), .unit = "units", .help = "of the ball's centre"},
    {GF_FIELD_AS("y", row, contact.position.y), .unit = "units"},
    {GF_FIELD_AS("vx", row, contact.velocity.x), .unit = "units/s", .help = "as the ball leaves"},
    {GF_FIELD_AS("vy", row, contact.velocity.y), .unit = "units/s"},
    {0},
};

/* The start of the path, kept for the plot. */
typedef struct {
    gf_report *report;
    gf_bounce_contact *contacts;
    size_t count;
} recorder;

static bool record_contact(void *context, const gf_bounce_contact *contact)
{
    static const char *const surfaces[] = {"left", "right", "top", "bottom", "paddle", "brick"};
    recorder *recording = context;
    if (recording->count < MOST_PLOTTED)
        recording->contacts[recording->count++] = *contact;
    if (!gf_report_wants_rows(recording->report))
        return true;
    char name[32];
    row each = {surfaces[contact->surface], *contact};
    if (contact->surface == GF_BOUNCE_BRICK) {
        snprintf(name, sizeof name, "brick%zu", contact->brick);
        each.hit = name;
    }
    return gf_report_row(recording->report, &each);
}

static void plot(gf_call *call, const gf_bounce_config *game, const gf_bounce_level *level,
                 const gf_bounce_path *path, const recorder *recording)
{
    const double time = recording->count > 0 ? recording->contacts[recording->count - 1].t : 0;
    gf_panel *panel = draw_field(
        call, gf_format_short("%zu contacts in %.4g s", recording->count, time).text, level);
    bool *broken = panel ? calloc(level->brick_count + 1, sizeof *broken) : NULL;
    for (size_t i = 0; broken && i < recording->count; i++)
        broken[recording->contacts[i].brick] |= recording->contacts[i].broke;
    draw_bricks(panel, level, broken, "broken");
    free(broken);

    gf_series *paddles =
        path->paddle_hits ? gf_panel_series(panel, GF_AREA, GF_GREEN, "paddle") : NULL;
    gf_series *line = gf_panel_series(panel, GF_THIN_LINE, GF_BLUE, "ball's centre");
    gf_series_add(line, path->position.x, path->position.y);
    for (size_t i = 0; i < recording->count; i++) {
        const gf_bounce_contact *contact = &recording->contacts[i];
        const double left = contact->position.x - contact->offset - game->paddle_width / 2;
        gf_series_add(line, contact->position.x, contact->position.y);
        if (contact->surface == GF_BOUNCE_PADDLE)
            draw_box(paddles, (gf_vec2){left, game->paddle_y - game->paddle_height},
                     (gf_vec2){left + game->paddle_width, game->paddle_y});
    }
    gf_panel_mark(panel, path->position, GF_BLACK, "start");
    if (recording->count > 0)
        gf_panel_mark(panel, recording->contacts[recording->count - 1].position, GF_RED, NULL);
}

static bool trace(gf_call *call, selection chosen, gf_error *error)
{
    gf_bounce_config game = ((const settings *)call->settings)->game;
    recorder recording = {call->report, calloc(MOST_PLOTTED, sizeof *recording.contacts)};
    gf_bounce_path path;
    if (chosen.count > 1)
        gf_findings_add(call->run.findings, GF_BOUNCE_FINDING(FIRST_LEVEL),
                        GF_EVIDENCE(GF_FIGURE("levels", chosen.count)),
                        "Of %zu levels, the first is traced.\nSet `level` to choose another.",
                        chosen.count);
    const bool ok =
        (recording.contacts || gf_fail_memory(error)) &&
        report_resolved(call, &game, chosen.levels, error) &&
        gf_bounce_trace(&game, chosen.levels, &call->run, record_contact, &recording, &path, error);
    if (ok) {
        gf_report_verdict(call->report,
                          "In %s s the ball makes %" PRId64 " contact%s and breaks %" PRId64
                          " of %" PRId64 " bricks%s.",
                          gf_format_rounded(path.duration, 4).text, path.contacts,
                          gf_plural(path.contacts), path.bricks_broken,
                          path.bricks_broken + path.bricks_left,
                          path.escaped ? ", and escapes"
                          : path.lost  ? ", and is lost"
                                       : "");
        gf_report_results(call->report, &path);
        plot(call, &game, chosen.levels, &path, &recording);
    }
    free(recording.contacts);
    return ok;
}

static bool run(gf_call *call, gf_error *error)
{
    return with_levels(call, trace, error);
}

const gf_command trace_command = {
    .name = "trace",
    .summary = "Follow one ball exactly, from contact to contact.",
    .description =
        "Computes the path of a round ball without time steps, so that nothing is missed "
        "at any speed. The paddle is played by --player, or scripted with --paddle-x and "
        "--paddle-vx; --floor wall removes it. With --collision, the ball is stepped as a game's "
        "own code would.",
    .example = "data/bouncecalc/examples/fortress.txt --position 5,2 --velocity 3,7 --contacts 12",
    .sections = GAME_SECTIONS | GF_SECTION(TRACE) | GF_SECTION(MOTION),
    .essentials = "position|velocity|contacts|radius|floor|law|paddle_width|paddle_x|collision|fps|"
                  "legend|level",
    .files = GF_ONE_FILE,
    .file_word = "LEVEL",
    .file_optional = true,
    .results = result_fields,
    .columns = columns,
    .run = run,
    .saves = "the contacts",
    .saves_rows = true,
    .plotted = "duration|bricks_broken",
};
