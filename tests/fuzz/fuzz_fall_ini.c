#include "fall/collision/project.h"
#include "support.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_findings *findings = gf_findings_new();
    gf_fall_project *project =
        gf_fall_project_read(&(gf_source){"fuzz", data, size}, findings, &error);
    if (project)
        gf_fall_audit_defaults(project, NULL, -1, findings);
    else
        REQUIRE_LOCATED(error);
    gf_fall_project_free(project);
    gf_findings_free(findings);
    return 0;
}
