// A `data-previewed` form with more than a line to read first shows what the server makes of it.
import { byId, hear } from "./dom.js";

// About what an MC types by hand. A longer line is a stat block that has lost its line breaks.
const LONGEST_LINE = 120;

let origin;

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

hear("done", (form) => {
  const field = form === byId("previewed") && origin?.querySelector("textarea:enabled");
  if (!field) return;
  field.value = "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
