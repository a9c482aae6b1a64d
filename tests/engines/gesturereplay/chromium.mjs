// Plays events.txt to the exported JavaScript in headless Chromium, as real touch and mouse input
// (the DevTools protocol, over a pipe), and prints what the page hears.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";

writeFileSync("page.html", `<!doctype html>
<body style="margin: 0"><div id="game" style="width: 2000px; height: 2000px"></div>
<script type="module">
${readFileSync("controller.mjs", "utf8")}
window.controller = new GestureController(game, { record: true });
window.heard = [];
for (const kind of ["tap", "double_tap", "long_press", "swipe", "flick", "two_finger_tap", "two_finger_swipe",
                    "pinch", "rotate", "multi_finger_swipe", "drag_by"])
  game.addEventListener(kind, ({ detail: g }) => heard.push([g.t, kind, g.region, g.direction, g.fingers, g.at.x,
    g.at.y, g.travel.x, g.travel.y, g.velocity.x, g.velocity.y, g.scale, g.angleDeg].join()));
</script>`);

const browser = spawn("chromium", [
  "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--window-size=2000,2000",
  `--user-data-dir=${process.cwd()}/profile`, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
process.on("exit", () => browser.kill());

const waiting = new Map();
let unread = "", sessionId;
browser.stdio[4].setEncoding("utf8").on("data", (text) => {
  const messages = (unread + text).split("\0");
  unread = messages.pop();
  for (const message of messages.map(JSON.parse)) waiting.get(message.id)?.(message);
});

async function send(method, params = {}) {
  const id = waiting.size + 1;
  browser.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
  const { result, error } = await new Promise((resolve) => waiting.set(id, resolve));
  if (error) throw new Error(`${method}: ${error.message}`);
  return result;
}

const evaluate = async (expression) => (await send("Runtime.evaluate", { expression, returnByValue: true })).result.value;
async function until(expression) {
  while (!(await evaluate(expression))) await new Promise((resolve) => setTimeout(resolve, 50));
}

const { targetId } = await send("Target.createTarget", { url: `file://${process.cwd()}/page.html` });
({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
await send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 10 });
await until("!!window.controller");

// A still finger sends nothing, so only the page's own clock can fire this long press.
await send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 50, y: 50 }] });
await until("heard.length > 0");
await send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

// The rest is stamped ahead of that clock, so that a slow machine changes nothing.
const start = Date.now() / 1000 + 1000, down = new Map();
let buttons = 0, timestamp;
for (const line of readFileSync("events.txt", "utf8").trim().split("\n")) {
  const [phase, ...numbers] = line.split(" "), [t, id, x, y] = numbers.map(Number);
  timestamp = start + t;
  if (phase === "wheel") {
    await send("Input.dispatchMouseEvent", { type: "mouseWheel", x, y, buttons, deltaX: 0, deltaY: -100 * id, timestamp });
  } else if (phase === "mouse") {
    const type = id === buttons ? "mouseMoved" : id > buttons ? "mousePressed" : "mouseReleased";
    const button = (id ^ buttons || id) & 1 ? "left" : "right";
    await send("Input.dispatchMouseEvent", { type, x, y, button, buttons: (buttons = id), timestamp });
  } else if (phase === "down" || (phase === "move" && down.has(id))) {
    down.set(id, { id, x, y });
    const type = phase === "down" ? "touchStart" : "touchMove";
    await send("Input.dispatchTouchEvent", { type, touchPoints: [...down.values()], timestamp });
  } else if (phase === "up" && down.has(id)) {
    await send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [x || y ? { id, x, y } : down.get(id)], timestamp });
    down.delete(id);
  }
}

// A last turn of the wheel shows when everything before it has been heard.
await send("Input.dispatchMouseEvent", { type: "mouseWheel", x: 7, y: 7, deltaX: 0, deltaY: 100, timestamp });
await until("heard.at(-1).includes(',pinch,,in,2,7,7,')");
console.log(await evaluate("heard.join('\\n')"));
writeFileSync("touches-chromium.jsonl", await evaluate("controller.log"));
sessionId = undefined;
send("Browser.close");
await once(browser, "exit");
