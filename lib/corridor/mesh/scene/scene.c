#include "corridor/mesh/scene/scene.h"
#include "core/math/vector.h"

#include <fnmatch.h>
#include <stdlib.h>

static const char *const usual_names[GF_CORRIDOR_PARTS] = {
    "Main",     "Sub",          "Main_Entry",    "Sub_Entry",     "Main_Exit",
    "Sub_Exit", "Trigger_Back", "Trigger_Start", "Trigger_Front", "Stage_Zone"};

gf_vec3 gf_corridor_from_file(gf_corridor_convention convention, gf_vec3 point)
{
    const gf_vec3 upright = convention.z_is_up ? point : (gf_vec3){point.x, -point.z, point.y};
    const double turn = convention.half_turned ? -1 : 1;
    return gf_vec3_scale((gf_vec3){turn * upright.x, turn * upright.y, upright.z},
                         1 / convention.per_metre);
}

gf_short_text gf_corridor_in_file(const gf_corridor_scene *scene, gf_vec2 point, double height)
{
    const gf_corridor_convention convention = scene->convention;
    const double turn = convention.half_turned ? -1 : 1;
    double axes[] = {turn * point.x, convention.z_is_up ? turn * point.y : height,
                     convention.z_is_up ? height : -turn * point.y};
    for (size_t i = 0; i < GF_COUNT(axes); i++)
        axes[i] = nearbyint(axes[i] * 100) * convention.per_metre / 100 + 0.0;
    return gf_format_short("(%g, %g, %g)", axes[0], axes[1], axes[2]);
}

static bool matches(const char *name, gf_span pattern)
{
    const gf_short_text text = gf_format_short("%.*s", (int)pattern.size, pattern.data);
    return gf_name_is(gf_span_of(name), text.text) || fnmatch(text.text, name, FNM_CASEFOLD) == 0;
}

/* Unreal's prefixes, and Godot's suffixes. */
bool gf_corridor_is_invisible(const char *name)
{
    return fnmatch("@(UCX|UBX|USP|UCP)_*", name, FNM_EXTMATCH) == 0 ||
           fnmatch("*[-_$]@(colonly|convcolonly|occonly|navmesh|noimp)?(.+([0-9]))", name,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static bool is_below(const gf_corridor_scene *scene, int node, int ancestor)
{
    while (node > ancestor)
        node = scene->nodes.items[node].parent;
    return node == ancestor;
}

static bool refuse_missing(const gf_corridor_scene *scene, const char *name, const char *parameter,
                           gf_error *error)
{
    gf_suggestion nearest = {gf_span_of(name)};
    for (size_t i = 0; i < scene->nodes.count; i++)
        gf_suggest(&nearest, scene->nodes.items[i].name);
    return gf_fail(error, "has no node '%s'%s; name the right one with `%s`", name,
                   nearest.best ? gf_format_short(" (the nearest is '%s')", nearest.best).text : "",
                   parameter);
}

static bool find_part(gf_corridor_scene *scene, int part, const char *given, gf_error *error)
{
    const char *name = given ? given : usual_names[part],
               *parameter = gf_corridor_mesh_fields[part].name;
    int *found = &scene->named[part];
    *found = -1;
    for (int i = 0; (size_t)i < scene->nodes.count; i++) {
        gf_corridor_node *node = &scene->nodes.items[i];
        if (!matches(node->name, gf_span_of(name)) || (*found >= 0 && is_below(scene, i, *found)))
            continue;
        if (*found >= 0)
            return gf_fail(error, "has more than one node '%s'; rename one, or choose with `%s`",
                           name, parameter);
        if (node->part != GF_CORRIDOR_LOOSE)
            return gf_fail(error, "the node '%s' cannot be both `%s` and `%s`", node->name,
                           gf_corridor_mesh_fields[node->part].name, parameter);
        node->part = part;
        *found = i;
    }
    const bool needed = given || (part >= GF_CORRIDOR_PART_EXIT && part != GF_CORRIDOR_PART_ZONE);
    return *found >= 0 || !needed || refuse_missing(scene, name, parameter, error);
}

static bool ignore(gf_corridor_scene *scene, gf_span pattern, gf_error *error)
{
    bool found = false;
    for (size_t i = 0; i < scene->nodes.count; i++) {
        gf_corridor_node *node = &scene->nodes.items[i];
        if (matches(node->name, pattern)) {
            node->part = GF_CORRIDOR_IGNORED;
            found = true;
        }
    }
    return found || refuse_missing(scene, gf_format_short("%.*s", GF_QUOTE(pattern)).text,
                                   "ignore_nodes", error);
}

/* OBJ has no hierarchy, so a name such as Main_Floor also makes a node part of its segment. */
static int inherited_part(const gf_corridor_scene *scene, const gf_corridor_node *node)
{
    if (node->parent >= 0 && scene->nodes.items[node->parent].part != GF_CORRIDOR_LOOSE)
        return scene->nodes.items[node->parent].part;
    if (matches(node->name, gf_span_of("Main_*")))
        return GF_CORRIDOR_PART_MAIN;
    return matches(node->name, gf_span_of("Sub_*")) ? GF_CORRIDOR_PART_SUB : GF_CORRIDOR_LOOSE;
}

bool gf_corridor_find_parts(gf_corridor_scene *scene, const gf_corridor_mesh_options *options,
                            gf_error *error)
{
    for (size_t i = 0; i < scene->nodes.count; i++)
        scene->nodes.items[i].part = GF_CORRIDOR_LOOSE;
    for (int part = 0; part < GF_CORRIDOR_PARTS; part++)
        if (!find_part(scene, part, options->nodes[part], error))
            return false;
    gf_span rest = gf_span_of(options->ignore_nodes ? options->ignore_nodes : "");
    for (gf_span pattern; options->ignore_nodes && gf_span_split(&rest, ',', &pattern);)
        if (!ignore(scene, gf_span_trim(pattern), error))
            return false;
    for (size_t i = 0; i < scene->nodes.count; i++)
        if (scene->nodes.items[i].part == GF_CORRIDOR_LOOSE)
            scene->nodes.items[i].part = inherited_part(scene, &scene->nodes.items[i]);
    return true;
}

void gf_corridor_scene_free(gf_corridor_scene *scene)
{
    free(scene->nodes.items);
    free(scene->faces.items);
    gf_arena_free(&scene->names);
}
