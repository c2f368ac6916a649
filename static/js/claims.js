// Requests to get back in: each leaves when it expires, and none takes a tap or covers a text meant for the page.
import { all, byId, hear } from "./dom.js";
import { known, whenFree } from "./updates.js";

const UNTOUCHABLE = 800;
let shown = [];
let timer;

function covers(box, field) {
  const [a, b] = [box, field].map((each) => each.getBoundingClientRect());
  return a.top < b.bottom && b.top < a.bottom && a.left < b.right && b.left < a.right;
}

function review() {
  const box = byId("claims-box");
  const before = shown;
  const now = Date.now() / 1000 + known.skew;
  for (const claim of box ? all(".claim", box) : []) {
    if (claim.dataset.until <= now) claim.remove();
  }
  shown = box ? all(".claim", box).map(({ id }) => id) : [];
  clearTimeout(timer);
  if (!shown.length) return box?.remove();
  timer = setTimeout(async () => review(await whenFree()), 1000);
  if (String(shown) === String(before)) return;
  // Another request's button may now be where the finger was going.
  for (const button of all("button", box)) button.animate({ pointerEvents: ["none", "none"] }, UNTOUCHABLE);
  if (shown.some((id) => !before.includes(id))) box.firstElementChild.open = true;
  const field = document.activeElement;
  if (field.matches("input, textarea") && covers(box, field)) box.toggleAttribute("data-local-moved");
}

hear("updated", review);
review();
