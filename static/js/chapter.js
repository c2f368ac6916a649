// Writing a game session's summary.
import { all, ask, byId, emit, hear, on, parse } from "./dom.js";
import { morph, steady } from "./morph.js";
import { toast } from "./notices.js";
import { whenFree } from "./updates.js";

const PAUSE = 1000;
const version = () => Number(byId("recap-news").dataset.v);
let drawnAt = version();
const isWritten = () => Boolean(byId("chapter-read").querySelector(".story"));
let wasWritten = isWritten();
let adding;
let timer;

// What the cards tell follows the table and the summary, once they have paused.
async function refreshRecap() {
  const wanted = version();
  const answer = await ask(location.pathname).then(whenFree);
  const next = answer?.ok && parse(answer.text).getElementById("recap");
  if (!next || wanted < drawnAt) return;
  drawnAt = wanted;
  steady(() => morph(byId("recap"), next));
  emit("updated");
}

hear("current", () => {
  clearTimeout(timer);
  if (version() !== drawnAt) timer = setTimeout(refreshRecap, PAUSE);
});

// The lists that the draft is made of fold away once there is a summary.
hear("updated", () => {
  if (isWritten() === wasWritten) return;
  wasWritten = !wasWritten;
  for (const list of all(".drafted-from")) list.open = !wasWritten;
});

// `data-add-draft="id"` adds the draft, as it is by now, after whatever that field holds.
on("click", "[data-add-draft]", async (button) => {
  if (adding) return;
  adding = true;
  const answer = await ask(button.value);
  adding = false;
  if (!answer?.ok) return toast();
  const field = byId(button.dataset.addDraft);
  if (!field.value.includes(answer.text)) {
    field.dispatchEvent(new Event("beforeinput", { bubbles: true }));
    field.value = [field.value.trimEnd(), answer.text].filter(Boolean).join("\n\n");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  field.focus();
});
