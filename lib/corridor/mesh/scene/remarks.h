/* Findings about a mesh, in a form that can leave the process that reads it. */
#ifndef GF_CORRIDOR_MESH_SCENE_REMARKS_H
#define GF_CORRIDOR_MESH_SCENE_REMARKS_H

#include "corridor/findings.h"
#include "corridor/mesh/scene/scene.h"

typedef struct {
    size_t count;
    struct {
        gf_finding_type type;
        gf_short_text nodes;
        char text[800];
    } items[24];
} gf_corridor_remarks;

/* `nodes` names those that it is about. */
void gf_corridor_remark(gf_corridor_remarks *remarks, gf_finding_type type, const char *nodes,
                        const char *format, ...) GF_PRINTF(4, 5);
void gf_corridor_add_remarks(const gf_corridor_remarks *remarks, gf_findings *findings);

/* Starts as {0}, and takes nodes in the scene's order, each as often as it comes. */
typedef struct {
    int count, last;
    gf_short_text first_few;
} gf_corridor_node_list;

void gf_corridor_list_node(gf_corridor_node_list *list, const gf_corridor_scene *scene, int node);
/* "Pillar, Pillar2, Sign, Vase and 3 more". */
gf_short_text gf_corridor_listed(const gf_corridor_node_list *list);

#endif
