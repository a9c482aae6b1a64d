#include "fall/config.h"
#include "unit/harness.h"

TEST(a_project_says_which_line_decided_a_response)
{
    const gf_source ini = text_source(
        "[/Script/Engine.CollisionProfile]\n"
        "+EditProfiles=(Name=BlockAll,CustomResponses=((Channel=Camera,Response=ECR_Overlap)))\n");
    gf_error error;
    gf_fall_project *project = gf_fall_project_read(&ini, NULL, &error);
    ASSERT_OK(project);

    gf_fall_answer answer;
    ASSERT_OK(gf_fall_project_ask(project, "blockall", "ECC_Camera", &answer, &error));
    ck_assert_int_eq(answer.response, GF_FALL_OVERLAP);
    ck_assert_str_eq(answer.decided_by, "EditProfiles");
    ck_assert_str_eq(answer.source, "test");
    ck_assert_int_eq(answer.line, 2);

    ASSERT_OK(gf_fall_project_ask(project, "InvisibleWall", "Visibility", &answer, &error));
    ck_assert_int_eq(answer.response, GF_FALL_IGNORE);
    ck_assert_ptr_null(answer.source);

    ASSERT_REFUSED(gf_fall_project_ask(project, "BlokAll", "Camera", &answer, &error),
                   "did you mean BlockAll?");
    ASSERT_REFUSED(gf_fall_project_ask(project, "Pawn", "Camara", &answer, &error),
                   "did you mean Camera?");
    gf_fall_project_free(project);
}
