// A seat's name is in many cards. When it changes, the server sends the names alone.
import { all, hear } from "./dom.js";

const source = () => document.querySelector("[data-names]")?.dataset.names;
let applied = source();

hear("updated", () => {
  if (source() === applied) return;
  applied = source();
  const names = JSON.parse(applied);
  for (const each of all("[data-seat-name]")) {
    each.textContent = each.dataset.wording.replace("{}", () => names[each.dataset.seatName]);
  }
});
