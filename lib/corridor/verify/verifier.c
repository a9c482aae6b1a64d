#include "corridor/verify/verifier.h"

gf_short_text gf_corridor_repair_advice(gf_corridor_repair repair, const char *otherwise)
{
    if (repair.edit == GF_CORRIDOR_NO_EDIT)
        return gf_format_short("%s", otherwise);
    return gf_format_short("%s by %s m", gf_corridor_edits[repair.edit].advice,
                           GF_CORRIDOR_DIGITS(repair.length));
}

void gf_corridor_add_witness(gf_corridor_verifier *verifier, gf_finding_type type, gf_vec2 eye,
                             gf_vec2 target)
{
    gf_corridor_proof *proof = verifier->proof;
    if (proof->witness_count < GF_CORRIDOR_MAX_WITNESSES)
        proof->witnesses[proof->witness_count++] = (gf_corridor_witness){type.code, eye, target};
}
