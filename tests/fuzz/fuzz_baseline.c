/* An earlier --json report, compared with a fixed run. It fails exactly if a change is listed. */
#include "fuzz/support.h"
#include "report/baseline/baseline.h"

typedef struct {
    double height;
    gf_vec2 end;
    const char *verdict;
} results;

static const gf_field fields[] = {
    {GF_FIELD(results, height)}, {GF_FIELD(results, end)}, {GF_FIELD(results, verdict)}, {0}};

static const char rows[] = "{\"kind\":\"tap\",\"t\":0.1,\"at\":[1,2]},"
                           "{\"kind\":\"swipe\",\"t\":0.5,\"at\":null},"
                           "{\"kind\":\"tap\",\"t\":0.9,\"at\":[3,4]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gf_error error;
    gf_report report = {0};
    REQUIRE(gf_report_init(&report, fields, &error));
    report.tool = "toy";
    report.command = "curve";
    gf_report_add_entry(&report, &report.settings, (gf_entry){"gain", gf_real_value(2)});
    gf_report_results(&report, &(results){1.5, {3, 4}, "settles"});

    gf_baseline baseline = {.tolerance_percent = 1};
    if (gf_baseline_load(&baseline, &(gf_source){"fuzz", data, size}, &report, &error) &&
        gf_baseline_compare(&baseline, &report, rows, size % 2, &error)) {
        gf_buffer explanation = {0};
        gf_baseline_explain(&baseline, &explanation);
        REQUIRE(explanation.size > 0 &&
                gf_baseline_passed(&baseline) == (baseline.changes.count == 0));
        gf_buffer_free(&explanation);
    } else {
        REQUIRE_LOCATED(error);
    }
    gf_baseline_free(&baseline);
    gf_report_free(&report);
    return 0;
}
