// Messages: beside the field that they are about, or in a toast.
import { all, byId, emit, hear, holdFocus, on } from "./dom.js";

const READING_TIME = 6000;
const box = byId("message");
let shown = [];
let retry;
let subject;
let restoreFocus;
let timer;

// `message` is a text, or the name of one of the toast's own. `about` is whatever can later take it down.
export function toast(message, about, again) {
  const text = box.dataset[message || "unread"] ?? message;
  clearTimeout(timer);
  if (box.hidden) restoreFocus = holdFocus();
  box.hidden = false;
  box.classList.toggle("good", message === "copied");
  if (box.firstElementChild.textContent !== text) box.firstElementChild.textContent = text;
  box.querySelector("[data-retry]").hidden = !again;
  [subject, retry] = [about, again];
}

// News that is no fault and asks for nothing, so it leaves by itself.
export function inform(message, about) {
  toast(message, about);
  box.classList.add("good");
  timer = setTimeout(dismiss, READING_TIME, about);
}

export function dismiss(about) {
  if (about === subject) box.hidden = true;
}

// The server's guards explain themselves in plain text. A proxy's page is of no use to a player.
export const reason = (answer) =>
  answer?.headers.get("Content-Type")?.startsWith("text/plain") && answer.text.slice(0, 300);

on("click", "#message button", (button) => {
  box.hidden = true;
  restoreFocus?.();
  if ("retry" in button.dataset) retry();
});

export function showErrors(source, errors) {
  for (const error of errors) {
    const field = source.matches("form") ? source.querySelector(`[name="${error.dataset.error}"]:enabled`) : source;
    const fold = field?.closest(".fold");
    if (fold) fold.dataset.localOpen = "";
    for (const button of all(`[aria-controls="${fold?.id}"]`)) button.setAttribute("aria-expanded", true);
    const around = field?.closest(".row, .chips, .options, .actions, .pair, .columns, .stepper, .field, footer");
    const anchor = around ?? field ?? source.querySelector(".panel-foot .actions") ?? source;
    if (!anchor.offsetParent) {
      toast(error.firstElementChild.textContent);
      // A text that is out of sight still needs its message, for when its writer comes back to it.
      if (!source.dataset.text) continue;
    }
    shown.push({ source, field, anchor, error });
    error.field = field;
    field?.setAttribute("aria-invalid", true);
    anchor.after(error);
    // Someone who is typing must not lose sight of the caret.
    if (!source.dataset.text) error.scrollIntoView({ block: "nearest" });
  }
}

export function clearErrors(near) {
  const scope = near.closest("dialog, article, form, .box") ?? near;
  shown = shown.filter(({ source, field, error }) => {
    // The message about a text that is not saved stays until that text is.
    if (source !== near && (source.dataset.text || near.dataset.text || !scope.contains(source))) return true;
    field?.removeAttribute("aria-invalid");
    error.remove();
    if (source !== near) emit("abandoned", source);
    return false;
  });
}

// The server's HTML knows nothing of them, so they step aside while it is applied.
hear("updating", () => {
  for (const { error } of shown) error.remove();
});
hear("updated", () => {
  for (const { field, anchor, error } of shown) {
    if (error.isConnected) continue;
    error.removeAttribute("role");
    field?.setAttribute("aria-invalid", true);
    anchor.after(error);
  }
});
