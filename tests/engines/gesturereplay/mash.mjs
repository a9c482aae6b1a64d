// mash.mjs SEED: prints a log that no tidy player makes. Twelve fingers land, jump, drop out, trail
// ghosts and lose their releases; then the mouse takes over.
let state = Number(process.argv[2]), t = 0;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (...choices) => choices[Math.floor(random() * choices.length)];
const put = (event) => console.log(JSON.stringify({ t: Math.round(t * 1e6) / 1e6, ...event }));
const wait = () => (t += pick(0, 0, 0.001, 0.008, 0.016, 0.016, 0.016, 0.04, 0.1, 0.3));
const nudge = (at, reach) => ({ x: at.x + (random() - 0.4) * reach, y: at.y + (random() - 0.4) * reach });

function mash(fingers, firstId, reach) {
  const down = new Map(), places = new Map();
  for (let i = 0; i < 30 + 6 * fingers; i++, wait()) {
    const id = firstId + Math.floor(random() * fingers);
    const at = nudge(places.get(id) ?? { x: 200 + 400 * random(), y: 200 + 300 * random() }, reach);
    const lifts = fingers < 12 && random() < 0.3;
    const usual = !down.has(id) ? "down" : lifts ? "up" : "move";
    const phase = random() < 0.06 ? pick("down", "move", "up", "cancel") : usual;
    put({ phase, id, ...(phase === "up" && random() < 0.1 ? { x: 0, y: 0 } : at) });
    places.set(id, at);
    if (phase === "down") down.set(id, at);
    else if (phase !== "move") down.delete(id);
  }
  for (const id of down.keys()) put({ phase: "up", id, ...places.get(id) });
}

function trailGhost() {
  put({ phase: "down", id: 0, x: 100, y: 300 });
  for (let i = 1; i < 6; i++) {
    t += 0.016;
    put({ phase: "move", id: 0, x: 100 + 30 * i, y: 300 });
    put({ phase: i === 1 ? "down" : "move", id: 1, x: 70 + 30 * i, y: 300 });
  }
  for (const id of [1, 0]) put({ phase: "up", id, x: 250 - 30 * id, y: 300 });
}

function useMouse() {
  const held = { left: false, right: false };
  let at = { x: 300, y: 300 };
  for (let i = 0; i < 200 || held.left || held.right; i++, t += pick(0.016, 0.016, 0.1)) {
    const button = pick("left", "left", "right"), action = pick("button", "button", "move", "move", "wheel");
    if (action === "wheel") put({ phase: "wheel", delta: pick(1, -1), ...at });
    else if (action === "button") put({ phase: (held[button] = !held[button]) ? "down" : "up", button, ...at });
    else if (held.left || held.right)
      put({ phase: "move", button: held.left ? "left" : "right", ...(at = nudge({ x: at.x + 9, y: at.y }, 12)) });
  }
}

for (let round = 0; round < 40; round++, t += pick(0.02, 0.2, 1))
  mash(pick(1, 1, 2, 2, 2, 3, 4, 12), pick(0, 0, 5 * round), pick(2, 8, 40));
trailGhost();
t += 1;
useMouse();
