#include "export/corridor/godot_project.h"
#include "core/embedded.h"
#include "core/text/number.h"
#include "core/text/short_text.h"
#include "export/corridor/grey_box.h"
#include "export/template.h"

/* In metres. Physics needs a body with some width, so a point player's is wider than the sensor
 * that touches the triggers. Staying further from the walls only shows the player less. */
#define THINNEST_BODY 0.2
#define THINNEST_SENSOR 0.005

#define USUAL_TICKS 60

const gf_godot_file gf_godot_files[GF_GODOT_FILES] = {
    [GF_GODOT_SETTINGS] = {"project.godot", "the project's settings", "project"},
    [GF_GODOT_SCENE] = {"corridor.tscn", "the scene", "scene"},
    [GF_GODOT_MACHINE] = {"corridor.gd", "the safe machine, and the logs", "corridor"},
    [GF_GODOT_PLAYER] = {"player.gd", "a first-person walker", "player"},
    [GF_GODOT_GREY_BOX] = {"grey_box.gltf", "the main and the sub"},
    [GF_GODOT_LAYOUT] = {"layout.json", "the same as a layout, for walk and verify"},
};

static gf_digits digits(double number)
{
    return gf_format_exact(number);
}

void gf_put_godot_check(gf_buffer *out, const gf_godot_project *project)
{
    const gf_corridor_player *player = project->player;
    gf_buffer_printf(
        out,
        "corridorgen walk logs/trace.csv --spawn-log logs/spawns.csv --layout layout.json "
        "--engine godot --player-speed %s --player-radius %s --load-time %s%s",
        digits(player->player_speed).text, digits(player->player_radius).text,
        digits(player->load_time).text,
        project->pivot == GF_CORRIDOR_ON_PORTAL ? " --pivot portal" : "");
}

static void fill(gf_buffer *out, const gf_godot_project *project, const char *template_name)
{
    const gf_corridor_player *player = project->player;
    const double ticks = isfinite(player->fps) ? fmax(ceil(player->fps), USUAL_TICKS) : USUAL_TICKS;
    const gf_source *text =
        gf_embedded(gf_format_short("corridorgen/builtin/godot-%s.txt", template_name).text);
    gf_buffer check = {0};
    gf_put_godot_check(&check, project);
    gf_fill_template(
        text->data,
        (gf_template_variable[]){
            {"check", gf_buffer_text(&check)},
            {"ticks", digits(ticks).text},
            {"speed", digits(player->player_speed).text},
            {"load_time", digits(player->load_time).text},
            {"body_radius", digits(fmax(player->player_radius, THINNEST_BODY)).text},
            {"sensor_radius", digits(fmax(player->player_radius, THINNEST_SENSOR)).text},
            {"eye_height", digits(project->eye_height).text},
            {0}},
        out);
    out->failed |= check.failed;
    gf_buffer_free(&check);
}

void gf_put_godot_file(gf_buffer *out, const gf_godot_project *project, int file)
{
    const gf_corridor_axes axes = {GF_CORRIDOR_GODOT, GF_METRES};
    if (file == GF_GODOT_GREY_BOX)
        gf_put_grey_box_gltf(out, project->layout, project->wall_height, axes);
    else if (file == GF_GODOT_LAYOUT)
        gf_corridor_put_layout(out, project->layout, axes.units);
    else
        fill(out, project, gf_godot_files[file].template_name);
}
