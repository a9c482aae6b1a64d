/* The inside of the recogniser. The tracker repairs the device's faults, and recognizer.c keeps the
 * clock and deals the fingers out to state machines. There is one machine, unless regions or
 * independent fingers each need their own. */
#ifndef GF_GESTURE_RECOGNIZE_RECOGNIZER_H
#define GF_GESTURE_RECOGNIZE_RECOGNIZER_H

#include "gesture/recognize/machine.h"
#include "gesture/regions.h"

struct gf_gesture_recognizer {
    gf_gesture_tracker tracker;
    gf_gesture_frame_clock clock;
    gf_gesture_regions regions;
    gf_gesture_landings landings;
    int machine_count;
    gf_gesture_machine machines[];
};

#endif
