#include "corridor/verify/verifier.h"

gf_corridor_floors gf_corridor_floors_of(const gf_corridor_layout *layout)
{
    gf_corridor_floors floors = {layout};
    gf_corridor_triangulate(&layout->main.outline, &floors.main);
    gf_corridor_triangulate(&layout->sub.outline, &floors.sub);
    return floors;
}

gf_corridor_repair gf_corridor_offer(gf_corridor_verifier *verifier, gf_corridor_repair repair)
{
    if (verifier->first_repair.edit == GF_CORRIDOR_NO_EDIT)
        verifier->first_repair = repair;
    return repair;
}

void gf_corridor_add_witness(gf_corridor_verifier *verifier, gf_finding_type type, gf_vec2 eye,
                             gf_vec2 target)
{
    gf_corridor_proof *proof = verifier->proof;
    if (proof->witness_count < GF_CORRIDOR_MAX_WITNESSES)
        proof->witnesses[proof->witness_count++] = (gf_corridor_witness){type.code, eye, target};
}
