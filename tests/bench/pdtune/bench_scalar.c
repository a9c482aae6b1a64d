/* The peer in plain C: one pair of gains at a time, through all 600 frames of the reference robot's
 * step, keeping the peak, the rise, the settling and the error integral. Takes the grid's two
 * counts. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 600 };

static double run(double kp, double kd)
{
    const double dt = 1.0 / 60, rest = 100 - 980 / kp;
    double x = rest - 100, v = 0, peak = -100, iae = 0;
    int rising = 0, settled = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        double force = kp * (100 - x) - kd * v;
        force = force > 4900 ? 4900 : force;
        force = force < -4900 ? -4900 : force;
        v += (force - 980) * dt;
        x += v * dt;
        const double error = x - rest;
        peak = error > peak ? error : peak;
        rising += (peak >= -90) & (peak < -10);
        settled = fabs(error) > 2 ? frame : settled;
        iae += fabs(error) * dt;
    }
    return peak + rising + settled + iae;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const long rows = strtol(argv[1], NULL, 10), columns = strtol(argv[2], NULL, 10);
    double sum = 0;
    for (long row = 0; row < rows; row++)
        for (long column = 0; column < columns; column++)
            sum += run(20 + 380 * (double)row / (double)(rows - 1),
                       2 + 48 * (double)column / (double)(columns - 1));
    printf("%.6e\n", sum);
    return 0;
}
