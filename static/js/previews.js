// A `data-previewed` form with more than a line to read first shows what the server makes of it.
import { all, byId, hear, on } from "./dom.js";
import { inform } from "./notices.js";

// About what an MC types by hand. A longer line is a stat block that has lost its line breaks.
const LONGEST_LINE = 120;

const rows = () => all("[data-rows] > :is(.adversary, .clock, .scene-row)");
let origin, rowsBefore, confirmation;

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    const text = "previewed" in form.dataset ? new FormData(form).get("lines").trim() : "";
    if (!text.includes("\n") && text.length <= LONGEST_LINE) return;
    event.preventDefault();
    event.stopPropagation();
    origin = form;
    form.querySelector("[data-preview]").click();
  },
  { capture: true },
);

on("click", "#previewed [data-done]", (button) => {
  rowsBefore = rows();
  confirmation = button.dataset.done;
});

function showAdded() {
  inform(confirmation);
  rows()
    .find((row) => !rowsBefore.includes(row))
    ?.scrollIntoView({ block: "center" });
}

hear("done", (form) => {
  const field = form === byId("previewed") && origin?.querySelector("textarea:enabled");
  if (!field) return;
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  // After the panel has closed and given the focus back, which may scroll.
  setTimeout(showAdded);
});
