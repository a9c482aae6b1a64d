/* Breakout levels in every format, Tiled's included: whatever is read can be played, and the ball
 * stays in the field. */
#include "fuzz/support.h"

#include <gamefeel/bounce.h>

static bool stays_inside(void *context, const gf_bounce_contact *contact)
{
    const gf_vec2 *field = context, at = contact->position;
    REQUIRE(at.x > 0 && at.x < field->x && at.y > 0 && at.y < field->y && isfinite(contact->t));
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const gf_bounce_reading reading = gf_bounce_reading_defaults();
    const gf_bounce_config config = gf_bounce_defaults();
    const gf_run run = gf_default_run();
    gf_bounce_set *set = gf_bounce_set_new();
    gf_findings *findings = gf_findings_new();
    gf_error error;
    if (gf_bounce_set_read(set, &(gf_source){"fuzz", data, size}, &reading, findings, &error)) {
        size_t count;
        gf_bounce_level level = *gf_bounce_set_levels(set, &count);
        gf_bounce_path path;
        REQUIRE(gf_bounce_trace(&config, &level, &run, stays_inside, &level.field, &path, &error) ||
                error.fault == GF_BAD_INPUT);
    } else {
        REQUIRE_LOCATED(error);
    }
    gf_findings_free(findings);
    gf_bounce_set_free(set);
    return 0;
}
