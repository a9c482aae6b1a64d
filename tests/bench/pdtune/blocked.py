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


def advance_block(
    frame: float, kp: Any, kd: Any, rest: Any, x: Any, v: Any,
    peak: Any, rising: Any, settled: Any, iae: Any,
) -> None:
    for i in range(len(kp)):
        force = kp[i] * (100 - x[i]) - kd[i] * v[i]
        force = 4900.0 if force > 4900 else force
        force = -4900.0 if force < -4900 else force
        speed = v[i] + (force - 980) * DT
        place = x[i] + speed * DT
        error = place - rest[i]
        top, last = peak[i], settled[i]
        top = error if error > top else top
        v[i], x[i], peak[i] = speed, place, top
        rising[i] += 1.0 if (top >= -90) & (top < -10) else 0.0
        settled[i] = frame if abs(error) > 2 else last
        iae[i] += abs(error) * DT


advance = numba.njit(advance_block)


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
            advance(float(frame), kp, kd, rest, x, v, peak, rising, settled, iae)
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
