// compare.mjs GESTURES DISPATCH HEARD SCALE: fails unless a game heard just what `run` gives, with and
// without --dispatch. HEARD has the COLUMNS, with lengths in pixels.
import { readFileSync } from "node:fs";

const COLUMNS = { t: 0, gesture: "", region: "", direction: "", fingers: 1, x: 0, y: 0, dx: 0, dy: 0, vx: 0, vy: 0, scale: 1, angle_deg: 0 };
const LENGTHS = ["x", "y", "dx", "dy", "vx", "vy"];
const names = Object.keys(COLUMNS);
const [gestures, dispatch, heard] = process.argv.slice(2, 5).map((path) => readFileSync(path, "utf8").split("\n").filter(Boolean));

const wanted = gestures.map(JSON.parse).filter((row) => row.gesture !== "unrecognized");
dispatch.map(JSON.parse).forEach((row, i, rows) => {
  const next = rows[i + 1], stretches = next?.event === "pinch" && next.t === row.t && next.x === row.x && row.fingers === 2;
  if (row.dx != null) wanted.push({ ...row, gesture: "drag_by", scale: stretches ? next.scale : 1 });
});
const expected = wanted.map((row) => names.map((name) => row[name] ?? COLUMNS[name]));
const actual = heard.map((line) => line.split(",").map((cell, i) =>
  COLUMNS[names[i]] === "" ? cell : cell / (LENGTHS.includes(names[i]) ? process.argv[5] : 1)));

// The engines' vectors are floats.
const same = (a, b) => a.every((cell, i) =>
  typeof cell === "string" ? cell === b[i] : Math.abs(cell - b[i]) <= (i === 0 ? 1e-6 : 1e-4 + 1e-6 * Math.abs(cell)));
// `run` lists a long press when it ends, so the order within one moment is not compared.
const apart = (a, b) => (Math.abs(a - b) > 1e-3 ? a - b : 0);
const inOrder = (rows) => rows.sort((a, b) => Math.round(a[0] * 1e6) - Math.round(b[0] * 1e6) ||
  a[1].localeCompare(b[1]) || apart(a[5], b[5]) || apart(a[6], b[6]));
inOrder(expected);
inOrder(actual);
for (let i = 0; i < Math.max(expected.length, actual.length, 1); i++) {
  if (expected[i] && actual[i] && same(expected[i], actual[i])) continue;
  console.error(`Event ${i} differs.\n      ${names}\nrun:  ${expected[i]}\ngame: ${actual[i]}`);
  process.exit(1);
}
console.log(`${expected.filter((row) => row[1] !== "drag_by").length} gestures agree, in ${expected.length} events.`);
