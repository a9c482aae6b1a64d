// play.mjs SCALE: plays events.txt to the exported JavaScript's logic, and prints what a game hears.
import { readFileSync, writeFileSync } from "node:fs";

const { Recognizer } = await import(`${process.cwd()}/controller.mjs`);
const recognizer = new Recognizer(), log = [];
recognizer.unitsPerDp = Number(process.argv[2]);
recognizer.onRecord = (line) => log.push(line + "\n");
recognizer.onGesture = (g) => console.log([g.t, g.kind, g.region, g.direction, g.fingers, g.at.x, g.at.y,
  g.travel.x, g.travel.y, g.velocity.x, g.velocity.y, g.scale, g.angleDeg].join());

for (const line of readFileSync("events.txt", "utf8").trim().split("\n")) {
  const [phase, ...numbers] = line.split(" "), [t, id, x, y] = numbers.map(Number);
  if (phase === "mouse") recognizer.mouse(t, id, x, y);
  else if (phase === "wheel") recognizer.wheel(t, id, x, y);
  else if (phase === "tick") recognizer.advance(t);
  else recognizer.touch(t, phase, id, x, y);
}
writeFileSync("touches-node.jsonl", log.join(""));
