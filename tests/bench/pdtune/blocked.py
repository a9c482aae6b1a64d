"""The peer in numba: the work of bench_scalar.c, in blocks of 256 pairs that it vectorises.

Prints the least processor time of three runs, without compilation, and the checksum.
"""

import sys
import time
from typing import Any

import numba
import numpy as np

BLOCK = 256
FRAMES = 600
DT = 1 / 60


def sweep(all_kp: Any, all_kd: Any) -> float:
    total = 0.0
    for first in range(0, len(all_kp), BLOCK):
        kp = all_kp[first : first + BLOCK].copy()
        kd = all_kd[first : first + BLOCK].copy()
        rest = 100 - 980 / kp
        x = rest - 100
        v = np.zeros_like(x)
        peak = v - 100
        rising = np.zeros_like(x)
        settled = np.zeros_like(x)
        iae = np.zeros_like(x)
        for frame in range(1, FRAMES + 1):
            for i in range(len(kp)):
                force = min(max(kp[i] * (100 - x[i]) - kd[i] * v[i], -4900.0), 4900.0)
                v[i] += (force - 980) * DT
                x[i] += v[i] * DT
                error = x[i] - rest[i]
                peak[i] = max(peak[i], error)
                rising[i] += (peak[i] >= -90) & (peak[i] < -10)
                settled[i] = frame if abs(error) > 2 else settled[i]
                iae[i] += abs(error) * DT
        total += (peak + rising + settled + iae).sum()
    return total


def main() -> None:
    rows, columns = int(sys.argv[1]), int(sys.argv[2])
    kp = np.repeat(np.linspace(20, 400, rows), columns)
    kd = np.tile(np.linspace(2, 50, columns), rows)
    compiled = numba.njit(sweep)
    compiled(kp[:BLOCK], kd[:BLOCK])
    times = []
    for _ in range(3):
        start = time.process_time()
        total = compiled(kp, kd)
        times.append(time.process_time() - start)
    print(min(times), f"{total:.6e}")


main()
