// The taps whose fate is still open, each in one state. Nothing here touches the network or the screen.
import { emit, page, stored } from "./dom.js";
import { known } from "./updates.js";

// After this long the game has moved on, and a tap must be made anew.
const LIFETIME = 5 * 60 * 1000;

// By state, where each event leads. Any other event is ignored, and "closed" takes the gesture out of the queue.
// Only "retry", which is always the player's doing, leads back to "waiting", from which alone a tap is sent.
const TRANSITIONS = {
  // Behind another tap on the same control.
  waiting: { send: "sending", silence: "unconfirmed", miss: "unplayed", drop: "dropping" },
  sending: { answer: "closed", silence: "unconfirmed", busy: "deferred", outdate: "expired", drop: "dropping" },
  // It may have counted, or be on its way still.
  unconfirmed: { retry: "waiting", arrive: "closed", miss: "unplayed", expire: "overdue", drop: "dropping" },
  // The server said to come back later.
  deferred: { retry: "waiting", arrive: "closed", miss: "unplayed", expire: "overdue", drop: "dropping" },
  // It did not count, and no copy of it can.
  unplayed: { retry: "waiting", expire: "expired", drop: "closed" },
  // "unconfirmed" and "unplayed", once too old to be sent.
  overdue: { arrive: "closed", miss: "expired", drop: "dropping" },
  expired: { drop: "closed" },
  // Off the list, until the server says whether it came too late for that.
  dropping: { answer: "counted", arrive: "counted", miss: "closed" },
  counted: { drop: "closed" },
};

// In the order of their taps. A gesture has:
//   key, action, body   what is sent, the same at each attempt
//   position            the history and entry that its screen showed, so that a restored server can refuse it
//   tappedAt, leftAt    when it was made, and when the last copy left that may have counted, if one did
//   source              its control, which a reload loses
export const gestures = [];

export const allows = (gesture, event) => event in (TRANSITIONS[gesture.state] ?? {});

export function enqueue(gesture) {
  gestures.push(Object.assign(gesture, { state: "waiting", leftAt: null, retries: 0 }));
  changed();
}

// Gives false if the gesture's state does not allow the event.
export function advance(gesture, event) {
  if (!allows(gesture, event)) return false;
  gesture.state = TRANSITIONS[gesture.state][event];
  if (event === "send") gesture.leftAt = Date.now();
  if (event === "miss") gesture.leftAt = null;
  if (event === "retry") gesture.retries += 1;
  if (gesture.state === "closed") gestures.splice(gestures.indexOf(gesture), 1);
  changed();
  return true;
}

// Called before each retry too, since timers stop while a phone sleeps.
export function expireOld() {
  for (const gesture of gestures) {
    if (Math.abs(Date.now() - gesture.tappedAt) >= LIFETIME) advance(gesture, "expire");
  }
}

const kept = (value) => stored(`${page.seat}unsent:taps`, value, "sessionStorage");
let expiry;

function keep() {
  const plain = gestures.map(({ source, fold, ...rest }) => rest);
  kept(plain.length ? { release: page.release, outdated: known.outdated, gestures: plain } : null);
}

function changed() {
  keep();
  clearTimeout(expiry);
  const times = gestures.filter((each) => allows(each, "expire")).map((each) => each.tappedAt);
  if (times.length) expiry = setTimeout(expireOld, Math.min(...times) + LIFETIME + 100 - Date.now());
  emit("queue");
}

// Takes over from this tab's last page, and sends nothing.
export function restoreQueue() {
  const before = kept();
  for (const gesture of gestures) gesture.state = "closed";
  gestures.splice(0, gestures.length, ...(before?.gestures ?? []));
  // After a restore or an upgrade, what a tap names may be something else.
  const outdated = before?.outdated || before?.release !== page.release;
  for (const gesture of gestures) {
    if (allows(gesture, "silence")) advance(gesture, gesture.leftAt ? "silence" : "miss");
    if (outdated) advance(gesture, "expire");
  }
  expireOld();
  changed();
}

if (page.seat) addEventListener("pagehide", keep);
