// The MC's answer to a card, and the way back from marking cards as answered.
import { all, byId, hear, make, on } from "./dom.js";
import { refresh } from "./forms.js";
import { keepDraft, restoreDraft } from "./panel-drafts.js";
import { mergedText } from "./texts.js";

let submitter;
let awaiting = [];

on("click", "[data-answer]", ({ dataset }) => {
  const form = byId("answer-form");
  const { card, about, line, shown, played } = form.elements;
  const written = byId(`c${dataset.answer}`).querySelector(".mc-answer");
  form.reset();
  card.value = dataset.answer;
  about.value = dataset.about;
  shown.value = written?.querySelector(".typed").textContent ?? "";
  line.value = shown.value;
  // A draft brings back the text that it started from, so that a newer one is not buried under it.
  restoreDraft(form, dataset.answer);
  played.value = written?.dataset.move ?? "";
  for (const move of all("[name=mc_move]", form)) move.setAttribute("aria-pressed", move.value === played.value);
  refresh(form);
});

document.addEventListener(
  "submit",
  (event) => {
    if (event.target.id === "answer-form") submitter = event.submitter;
  },
  true,
);

on("click", "#answer-form [data-merge]", (button) => {
  const { form } = button;
  const { line, shown } = form.elements;
  line.value = mergedText(button);
  shown.value = button.closest(".error").querySelector("blockquote").textContent;
  keepDraft(form);
  form.requestSubmit(submitter);
});

on("click", "#answer-all", () => {
  awaiting = all("#journal > [data-awaits]").map((card) => card.dataset.ref);
});

function offerToPutBack(refs) {
  const form = byId("put-back");
  for (const field of all("input", form)) field.remove();
  for (const value of refs) {
    form.append(make("input", { type: "hidden", name: "cards", value }));
  }
  form.hidden = !refs.length;
}

hear("answered", ({ source, sent, errors }) => {
  if (errors.length || !byId("put-back")) return;
  if (source.id === "answer-all") offerToPutBack(awaiting);
  else if (source.matches("[hx-post=answer]")) offerToPutBack([sent.get("card")]);
  else if (source.id === "put-back") offerToPutBack([]);
});
