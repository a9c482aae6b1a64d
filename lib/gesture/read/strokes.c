#include "gesture/read/strokes.h"

/* In a survey the rows of all groups come mixed, and only their own times matter. */
static bool is_survey(const gf_gesture_log *log)
{
    return log->stretch.timeline->surveying;
}

void gf_gesture_end_stroke(gf_gesture_point_stroke *stroke, gf_gesture_log *log)
{
    for (int i = 0; i < stroke->count && !is_survey(log); i++) {
        const gf_gesture_event *finger = &stroke->fingers[i];
        gf_gesture_log_push(log, &(gf_gesture_event){log->last_ns, GF_PHASE_UP, finger->button,
                                                     finger->id, GF_NOWHERE});
    }
    stroke->count = 0;
}

bool gf_gesture_enter_stroke(gf_gesture_point_stroke *stroke, const gf_gesture_table *table,
                             gf_error *error)
{
    int64_t name;
    if (!gf_gesture_cell_identity(table, GF_TOUCH_STROKE, &name, error))
        return false;
    if (stroke->number > 0 && name == stroke->name) {
        stroke->rows++;
        return true;
    }
    if (stroke->number > 1 && name == stroke->previous_name && stroke->rows == 1 &&
        !is_survey(table->log))
        return gf_fail_at(
            error, gf_columns_place(table->columns, GF_TOUCH_STROKE),
            "this stroke goes on after another has begun; give fingers that are down together one "
            "stroke, and tell them apart with `id_column`");
    gf_gesture_end_stroke(stroke, table->log);
    *stroke = (gf_gesture_point_stroke){name, stroke->name, 1, stroke->number + 1};
    return true;
}

/* A point that repeats the last is often the release, and must not slow a flick down. */
gf_gesture_phase gf_gesture_phase_of_point(gf_gesture_point_stroke *stroke,
                                           const gf_gesture_event *point)
{
    for (gf_gesture_event *finger = stroke->fingers; finger < stroke->fingers + stroke->count;
         finger++) {
        if (finger->id != point->id || finger->button != point->button)
            continue;
        const bool moved = finger->at.x != point->at.x || finger->at.y != point->at.y;
        finger->at = point->at;
        return moved ? GF_PHASE_MOVE : GF_PHASE_TICK;
    }
    if (stroke->count == GF_GESTURE_MAX_FINGERS)
        return GF_PHASE_TICK;
    stroke->fingers[stroke->count++] = *point;
    return GF_PHASE_DOWN;
}
