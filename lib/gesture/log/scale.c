#include "gesture/log/scale.h"
#include "core/math/vector.h"
#include "gesture/findings.h"

#define DP_PER_INCH 160.0
#define MM_PER_INCH 25.4
#define PHONE_WIDTH_DP 400.0
#define LARGEST_SCREEN 8192.0 /* pixels */
#define OVERSHOOT 1.1         /* panels reach a little past the display */

#define PHONE_LENGTH_DP 960.0
#define TABLET_LENGTH_DP 1400.0
#define SAME_SCALE 0.02

#define HOW_TO_FIND_IT                                                                          \
    "Give `units_per_dp`; or `dpi` and `screen` from 'adb shell wm density' and 'adb shell wm " \
    "size', with the output of 'adb shell getevent -lp' as `axes`."

const char *const gf_gesture_scale_source_names[] = {"given",     "dpi",     "resolution", "stated",
                                                     "estimated", "unknown", NULL};

static bool is_known(gf_vec2 size)
{
    return size.x > 0 && size.y > 0;
}

/* The screen may be given either way round; axes that are not square say which is meant. */
static gf_vec2 units_per_pixel(gf_vec2 extent, gf_vec2 screen)
{
    if (!is_known(extent) || !is_known(screen))
        return (gf_vec2){1, 1};
    if ((extent.x - extent.y) * (screen.x - screen.y) < 0)
        screen = (gf_vec2){screen.y, screen.x};
    return (gf_vec2){extent.x / screen.x, extent.y / screen.y};
}

static gf_vec2 screen_of(const gf_gesture_log_config *config, const gf_gesture_surface *surface)
{
    return is_known(config->screen) ? config->screen : surface->screen;
}

static gf_gesture_scale derive_scale(const gf_gesture_log_config *config,
                                     const gf_gesture_surface *surface)
{
    const gf_vec2 screen = screen_of(config, surface);
    const gf_vec2 per_pixel = units_per_pixel(surface->extent, screen);
    const gf_vec2 extent = surface->extent, size = is_known(screen) ? screen : extent;
    const double dpi =
        gf_or_default(config->dpi, is_known(surface->units_per_dp) ? 0 : surface->dpi);

    if (!isnan(config->units_per_dp))
        return (gf_gesture_scale){{config->units_per_dp, config->units_per_dp}, GF_SCALE_GIVEN};
    /* Square axes, such as 0..32767 both ways, are not pixels, so dpi alone does not fix them. */
    if (dpi > 0 && (is_known(screen) || !is_known(extent) || extent.x != extent.y))
        return (gf_gesture_scale){gf_vec2_scale(per_pixel, dpi / DP_PER_INCH), GF_SCALE_DPI};
    if (is_known(surface->units_per_dp))
        return (gf_gesture_scale){surface->units_per_dp, GF_SCALE_STATED};
    if (is_known(surface->units_per_mm))
        return (gf_gesture_scale){gf_vec2_scale(surface->units_per_mm, MM_PER_INCH / DP_PER_INCH),
                                  GF_SCALE_RESOLUTION};
    if (is_known(size))
        return (gf_gesture_scale){gf_vec2_scale(per_pixel, fmin(size.x, size.y) / PHONE_WIDTH_DP),
                                  GF_SCALE_ESTIMATED};
    return (gf_gesture_scale){{1, 1}, GF_SCALE_UNKNOWN};
}

gf_gesture_scale gf_gesture_scale_of(const gf_gesture_log_config *config,
                                     const gf_gesture_surface *surface)
{
    gf_gesture_scale scale = derive_scale(config, surface);
    scale.units_per_dp = (gf_vec2){gf_clamp(scale.units_per_dp.x, 1e-6, 1e6),
                                   gf_clamp(scale.units_per_dp.y, 1e-6, 1e6)};
    return scale;
}

static void warn_of_guess(gf_gesture_scale scale, gf_gesture_reach reach, double farthest,
                          gf_findings *findings)
{
    static const double largest[] = {INFINITY, TABLET_LENGTH_DP, PHONE_LENGTH_DP, 0};
    const gf_evidence *evidence = GF_EVIDENCE(GF_FIGURE("units_per_dp", scale.units_per_dp.x));
    if (scale.source == GF_SCALE_ESTIMATED)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(ESTIMATED_SCALE), evidence,
            "The device's size is unknown, so its short side was taken to be a phone's %g dp, "
            "which makes units_per_dp %.4g.\n" HOW_TO_FIND_IT,
            PHONE_WIDTH_DP, scale.units_per_dp.x);
    else if (scale.source == GF_SCALE_UNKNOWN && reach == GF_NEVER_DP)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(UNKNOWN_SCALE), evidence,
            "The log does not say how large its units are, so units_per_dp is 1, and distances "
            "and speeds may be far off.\n" HOW_TO_FIND_IT);
    else if (scale.source == GF_SCALE_UNKNOWN && farthest > largest[reach])
        gf_findings_add(findings, GF_GESTURE_FINDING(UNKNOWN_SCALE), evidence,
                        "The log seems to be in pixels (a finger reaches %g), but gives no scale, "
                        "so each was taken "
                        "for 1 dp, and distances and speeds may be far off.\nGive the screen's "
                        "density, as in `dpi=420`, "
                        "or `units_per_dp=1` if they are dp.",
                        farthest);
}

static void warn_of_conflict(const gf_gesture_log_config *config, const gf_gesture_surface *surface,
                             double used, gf_findings *findings)
{
    gf_gesture_log_config silent = *config;
    silent.units_per_dp = silent.dpi = GF_AUTO;
    const gf_gesture_scale own = derive_scale(&silent, surface);
    if ((own.source == GF_SCALE_STATED || own.source == GF_SCALE_DPI) &&
        fabs(used / own.units_per_dp.x - 1) > SAME_SCALE)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(SCALE_CONFLICT),
            GF_EVIDENCE(GF_FIGURE("units_per_dp", used), GF_FIGURE("stated", own.units_per_dp.x)),
            "The log states %.4g units in a dp, but the settings make it %.4g, which was used.\nIf "
            "they "
            "are another device's, as in a saved config, give `%s=auto`.",
            own.units_per_dp.x, used, isnan(config->units_per_dp) ? "dpi" : "units_per_dp");
}

void gf_gesture_scale_findings(const gf_gesture_log_config *config,
                               const gf_gesture_surface *surface, double farthest,
                               gf_findings *findings)
{
    const gf_gesture_scale scale = derive_scale(config, surface);
    const gf_gesture_scale_source source = scale.source;
    const gf_vec2 screen = screen_of(config, surface);
    const double edge = is_known(screen) ? fmax(screen.x, screen.y) : LARGEST_SCREEN;
    warn_of_guess(scale, surface->reach, farthest, findings);
    warn_of_conflict(config, surface, scale.units_per_dp.x, findings);
    if ((source == GF_SCALE_DPI || source == GF_SCALE_ESTIMATED) && !is_known(surface->extent) &&
        farthest > OVERSHOOT * edge)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(OFF_SCREEN), GF_EVIDENCE(GF_FIGURE("farthest", farthest)),
            "The log's units were taken to be pixels, but a finger reaches %g, which is off "
            "the screen.\n" HOW_TO_FIND_IT,
            farthest);
    if (farthest > 0 && farthest < 1 && farthest < scale.units_per_dp.x)
        gf_findings_add(
            findings, GF_GESTURE_FINDING(TINY_COORDINATES),
            GF_EVIDENCE(GF_FIGURE("farthest", farthest)),
            "No coordinate reaches 1, so no finger seems to move.\nIf they are fractions of a "
            "screen that is 400 dp wide, give `units_per_dp=1/400`.");
}
