/* The tables of spawn transforms, triggers and warps, in an engine's axes. */
#include "warps.h"

typedef struct {
    const char *event, *segment;
    gf_vec3 origin, pivot;
    double yaw_deg;
} transform;

#define LENGTH(name, Struct, member) GF_FIELD_AS(name, Struct, member), .unit = "{length}"

const gf_field transform_columns[] = {
    {GF_FIELD(transform, event), .help = "reset, or the trigger by which the player leaves"},
    {GF_FIELD(transform, segment)},
    {LENGTH("x", transform, origin.x), .help = "its entry's centre, in the current main's frame"},
    {LENGTH("y", transform, origin.y)},
    {LENGTH("z", transform, origin.z)},
    {GF_FIELD(transform, yaw_deg), .help = "about the up axis"},
    {LENGTH("pivot_x", transform, pivot.x), .help = "its own point that lands on that trigger"},
    {LENGTH("pivot_y", transform, pivot.y)},
    {LENGTH("pivot_z", transform, pivot.z)},
    {0},
};

typedef struct {
    const char *trigger;
    gf_vec3 centre;
    double yaw_deg, thickness, width;
} trigger_row;

static const gf_field trigger_columns[] = {
    {GF_FIELD(trigger_row, trigger)},      {LENGTH("x", trigger_row, centre.x)},
    {LENGTH("y", trigger_row, centre.y)},  {LENGTH("z", trigger_row, centre.z)},
    {GF_FIELD(trigger_row, yaw_deg)},      {LENGTH("thickness", trigger_row, thickness)},
    {LENGTH("width", trigger_row, width)}, {0},
};

static trigger_row row_of(const char *name, const gf_corridor_box *box, gf_corridor_axes axes)
{
    const double scale = gf_corridor_per_metre(axes);
    return (trigger_row){
        name, gf_corridor_to_engine(axes, box->center, 0), gf_corridor_yaw_deg(axes, box->facing),
        gf_corridor_rounded(box->size.x * scale), gf_corridor_rounded(box->size.y * scale)};
}

static void report_triggers(gf_report *report, const gf_corridor_layout *layout,
                            gf_corridor_axes axes)
{
    static const gf_detail triggers = {"triggers", "Triggers, on the main's floor",
                                       trigger_columns};
    for (int i = 0; i < GF_CORRIDOR_TRIGGERS; i++) {
        const trigger_row row = row_of(gf_corridor_trigger_names[i], &layout->triggers[i], axes);
        gf_report_detail(report, &triggers, &row);
    }
}

void report_transforms(gf_report *report, const gf_corridor_layout *layout, gf_corridor_axes axes)
{
    static const struct {
        const char *event;
        gf_corridor_instance instance;
        int pivot_place; /* 0 if it is not spawned at a trigger */
    } spawns[] = {{"reset", {-1, 1}},   {"reset", {0, 1}},    {"reset", {1, 1}},
                  {"front", {2, 1}, 2}, {"front", {3, 1}, 3}, {"back", {-2, -1}, 2},
                  {"back", {-3, -1}, 3}};
    report_triggers(report, layout, axes);
    for (size_t i = 0; i < GF_COUNT(spawns); i++) {
        const gf_corridor_pose pose = gf_corridor_pose_of(layout, spawns[i].instance);
        transform row = {spawns[i].event,
                         gf_corridor_is_main(spawns[i].instance.place) ? "main" : "sub",
                         gf_corridor_to_engine(axes, pose.origin, 0),
                         {GF_NULL, GF_NULL, GF_NULL},
                         gf_corridor_yaw_deg(axes, pose.axis)};
        if (spawns[i].pivot_place != 0)
            row.pivot =
                gf_corridor_to_engine(axes, gf_corridor_pivot(layout, spawns[i].pivot_place), 0);
        gf_report_row(report, &row);
    }
}

typedef struct {
    int warp;
    trigger_row trigger;
    gf_vec3 shift;
    double turn_deg;
} warp_row;

const gf_field warp_columns[] = {
    {GF_FIELD(warp_row, warp)},
    {LENGTH("x", warp_row, trigger.centre.x), .help = "its trigger's centre"},
    {LENGTH("y", warp_row, trigger.centre.y)},
    {LENGTH("z", warp_row, trigger.centre.z)},
    {GF_FIELD_AS("yaw_deg", warp_row, trigger.yaw_deg)},
    {LENGTH("thickness", warp_row, trigger.thickness)},
    {LENGTH("width", warp_row, trigger.width)},
    {GF_FIELD(warp_row, turn_deg), .help = "about the up axis through the origin"},
    {LENGTH("shift_x", warp_row, shift.x), .help = "added after that turn"},
    {LENGTH("shift_y", warp_row, shift.y)},
    {LENGTH("shift_z", warp_row, shift.z)},
    {0},
};

void report_warps(gf_report *report, const gf_corridor_warp_layout *layout, const settings *given)
{
    static const gf_detail warps = {"warps", "Warps", warp_columns};
    for (size_t i = 0; i < layout->warp_count; i++) {
        const gf_corridor_pose pose = gf_corridor_warp_pose(&layout->warps[i]);
        const warp_row row = {(int)i + 1, row_of(NULL, &layout->warps[i].trigger, given->axes),
                              gf_corridor_to_engine(given->axes, pose.origin, 0),
                              gf_corridor_yaw_deg(given->axes, pose.axis)};
        if (given->style == GF_CORRIDOR_WARPED)
            gf_report_row(report, &row);
        else
            gf_report_detail(report, &warps, &row);
    }
}
