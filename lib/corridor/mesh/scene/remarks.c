#include "corridor/mesh/scene/remarks.h"

#include <stdio.h>

enum { NODES_NAMED = 5 };

void gf_corridor_remark(gf_corridor_remarks *remarks, gf_finding_type type, const char *nodes,
                        const char *format, ...)
{
    if (remarks->count == GF_COUNT(remarks->items))
        return;
    const size_t i = remarks->count++;
    remarks->items[i].type = type;
    remarks->items[i].nodes = gf_format_short("%s", nodes);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(remarks->items[i].text, sizeof remarks->items[i].text, format, arguments);
    va_end(arguments);
}

void gf_corridor_add_remarks(const gf_corridor_remarks *remarks, gf_findings *findings)
{
    for (size_t i = 0; i < remarks->count; i++)
        gf_findings_add(findings, remarks->items[i].type,
                        GF_EVIDENCE(GF_WORD("nodes", remarks->items[i].nodes.text)), "%s",
                        remarks->items[i].text);
}

void gf_corridor_list_node(gf_corridor_node_list *list, const gf_corridor_scene *scene, int node)
{
    if (list->count > 0 && node == list->last)
        return;
    list->last = node;
    if (list->count++ < NODES_NAMED)
        list->first_few =
            gf_format_short("%s%s%.40s", list->first_few.text, list->count > 1 ? ", " : "",
                            scene->nodes.items[node].name);
}

gf_short_text gf_corridor_listed(const gf_corridor_node_list *list)
{
    return list->count > NODES_NAMED
               ? gf_format_short("%s and %d more", list->first_few.text, list->count - NODES_NAMED)
               : list->first_few;
}
