// join_logs.mjs SCALE LOG...: prints converted logs as one session of a game, in pixels. As in a game,
// time never runs backwards and every event has a position. A tick stands for the end of one of the
// game's frames, which comes in every pause of 4 ms or more.
import { readFileSync } from "node:fs";

const scale = Number(process.argv[2]);
const rounded = (value, steps) => Math.round(value * steps) / steps;
const FRAME_SKEW = 0.004;
let now = 1;

function put(t, event) {
  const polled = event.button || event.phase === "wheel"; // a game reads the mouse once a frame
  const pause = rounded(Math.max(t - now, polled ? FRAME_SKEW : 0), 1e6);
  if (pause >= FRAME_SKEW)
    console.log(JSON.stringify({ t: rounded(now + Math.max(FRAME_SKEW, pause / 2), 1e6), phase: "tick" }));
  now = rounded(now + pause, 1e6);
  console.log(JSON.stringify({ t: now, ...event }));
}

console.log(JSON.stringify({ units_per_dp: scale, y_up: false }));
for (const path of process.argv.slice(3)) {
  const records = readFileSync(path, "utf8").split("\n").filter(Boolean).map(JSON.parse);
  const start = now + 1, down = new Map();
  let unitsX = 1, unitsY = 1;
  for (const { t, phase, id: given, button, delta, x, y, units_per_dp, units_per_dp_y } of records) {
    const id = given == null ? given : given % 2 ** 31; // an engine's ids are 32-bit
    unitsX = units_per_dp ?? unitsX;
    unitsY = units_per_dp_y ?? units_per_dp ?? unitsY;
    const last = down.get(id) ?? { x: 1, y: 1 };
    const at = {
      x: x == null ? last.x : rounded(x / unitsX * scale, 100),
      y: y == null ? last.y : rounded(y / unitsY * scale, 100),
    };
    put(start + (t - records[0].t), { phase, id, button, delta, ...at });
    if (phase === "down" && !button) down.set(id, at);
    if (phase === "up" || phase === "cancel") down.delete(id);
  }
  for (const [id, at] of down) put(now, { phase: "cancel", id, ...at });
}
put(now + 5, { phase: "tick" });
