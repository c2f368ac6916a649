// Writing a game session's summary.
import { all, ask, byId, hear, on } from "./dom.js";
import { toast } from "./notices.js";

const PAUSE = 1000;
const version = () => byId("chapter-head").parentNode.dataset.v;
let pastedVersion = version();
const isWritten = () => Boolean(byId("chapter-read").querySelector(".story"));
let wasWritten = isWritten();
let adding;
let timer;

// The text to paste follows the summary, once the typing has paused.
async function refreshPasted() {
  const [field, wanted] = [byId("recap-text"), version()];
  const answer = await ask(field.dataset.from);
  if (!answer?.ok) return;
  field.value = answer.text;
  pastedVersion = wanted;
}

hear("updated", () => {
  clearTimeout(timer);
  if (version() !== pastedVersion) timer = setTimeout(refreshPasted, PAUSE);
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
