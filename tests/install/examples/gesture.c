/* Tunes the thresholds of a preset to a player whose taps are slow. */
#include <gamefeel/gesture.h>

#include <stdio.h>
#include <string.h>

int main(void)
{
    static const char touches[] = "t,phase,x,y,label\n"
                                  "1,down,50,50,tap\n1.35,up,50,50,\n"
                                  "3,down,50,50,tap\n3.40,up,50,50,\n"
                                  "5,down,50,50,tap\n5.38,up,50,50,\n";
    const gf_source source = {"touches.csv", touches, strlen(touches)};
    const gf_gesture_log_config reading = gf_gesture_default_log_config();
    gf_gesture_config start = gf_gesture_default_config();
    const gf_gesture_tune_config search = gf_gesture_default_tune_config();

    gf_error error;
    gf_gesture_recording recording = {0};
    gf_gesture_tuning tuning;
    const bool ok = gf_gesture_preset("classic", &start, NULL, &error) &&
                    gf_gesture_recording_load(&source, NULL, &reading, NULL, &recording, &error) &&
                    gf_gesture_tune(&recording, 1, &start, 0.1, &search, NULL, &tuning, &error);
    gf_gesture_recording_free(&recording);
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("tap_time %.2f s takes F1 from %.0f to %.0f\n", tuning.config.tap_time, tuning.before.f1,
           tuning.after.f1);
    return tuning.after.f1 < 1;
}
