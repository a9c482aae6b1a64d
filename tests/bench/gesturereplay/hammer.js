// Replays a JSON Lines log through unmodified Hammer.js, on a minimal DOM and a fake clock.
//
//   node hammer.js time LOG       events recognised per second of processor time, best of three
//   node hammer.js gestures LOG   its taps, double taps, presses and swipes, under our names
'use strict';
const fs = require('fs');

let now = 0;
let timers = [];
Date.now = () => now;
global.setTimeout = (call, delay) => timers[timers.push({ call, due: now + delay }) - 1];
global.clearTimeout = (timer) => {
  const index = timers.indexOf(timer);
  if (index >= 0) timers.splice(index, 1);
};

function advance(to) {
  while (timers.some((timer) => timer.due <= to)) {
    const next = timers.reduce((a, b) => (b.due < a.due ? b : a));
    clearTimeout(next);
    now = next.due;
    next.call();
  }
  now = to;
}

const listeners = {};
const addEventListener = (type, listener) => (listeners[type] = listener);
global.window = { PointerEvent: class {}, addEventListener };
global.document = { createElement: () => ({ style: {} }) };
global.navigator ??= { userAgent: '' };
const element = { style: {}, addEventListener, ownerDocument: { defaultView: window } };
const Hammer = require('hammerjs');

function replay(events, report) {
  const manager = new Hammer(element);
  for (const name of ['pinch', 'rotate']) manager.get(name).set({ enable: true });
  for (const name of ['pan', 'swipe']) manager.get(name).set({ direction: Hammer.DIRECTION_ALL });
  const names = { tap: 'tap', doubletap: 'double_tap', press: 'long_press', swipe: 'flick' };
  manager.on(Object.keys(names).join(' '), (event) => report(names[event.type]));
  timers = [];
  for (const event of events) {
    advance(event.timeStamp);
    listeners[event.type](event);
  }
  advance(now + 2000);
}

const [mode, path] = process.argv.slice(2);
const events = fs.readFileSync(path, 'utf8').trim().split('\n').map((line) => {
  const { t, phase, id, x, y } = JSON.parse(line);
  return {
    type: `pointer${phase}`, timeStamp: Math.round(t * 1000), pointerId: id, pointerType: 'touch',
    button: 0, clientX: x, clientY: y, target: element, preventDefault() {},
  };
});

if (mode === 'gestures') {
  replay(events, (gesture) => console.log(JSON.stringify([now / 1000, gesture])));
} else {
  let least = Infinity;
  for (let run = 0; run < 3; run++) {
    const before = process.cpuUsage();
    replay(events, () => {});
    const { user, system } = process.cpuUsage(before);
    least = Math.min(least, (user + system) / 1e6);
  }
  console.log(events.length / least);
}
