// The list in which a player arranges their Moves. Its form sends the whole order at once.
import { all, on } from "./dom.js";

const SHIFTS = {
  first: (row) => row.parentElement.prepend(row),
  up: (row) => row.previousElementSibling?.before(row),
  down: (row) => row.nextElementSibling?.after(row),
};

on("click", "[data-shift]", (button) => {
  const { form, dataset } = button;
  const row = button.closest("li");
  const top = row.getBoundingClientRect().top;
  SHIFTS[dataset.shift](row);
  button.focus({ preventScroll: true });
  // The row stays under the finger for the next tap, as far as the panel can scroll.
  form.closest("dialog").scrollBy(0, row.getBoundingClientRect().top - top);

  const rows = all("li", form);
  for (const each of rows) each.classList.toggle("moved", each === row);
  form.elements.moves.value = rows.map((each) => each.dataset.move).join(" ");
  const status = form.querySelector("[data-place]");
  const words = { name: row.querySelector("span").textContent, place: rows.indexOf(row) + 1 };
  status.textContent = status.dataset.place.replace(/\{(\w+)\}/g, (_, name) => words[name]);
});
