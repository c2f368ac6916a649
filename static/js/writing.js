// The panels that write a post or a narration. panel-drafts.js keeps their words.
import { on } from "./dom.js";
import { keepDraft } from "./panel-drafts.js";
import { mergedText } from "./texts.js";

on("click", ".writing [data-merge]", (button) => {
  const { form } = button;
  const { text, shown } = form.elements;
  text.base = shown.value;
  text.value = mergedText(button);
  shown.value = button.closest(".error").querySelector("blockquote").textContent;
  keepDraft(form);
  form.requestSubmit();
});

on("click", ".writing [data-erase]", ({ form }) => {
  form.elements.text.value = "";
  keepDraft(form);
  form.requestSubmit();
});
