// Messages: beside the field that they are about, or in a toast.
import { byId, hear, on } from "./dom.js";

let shown = [], retry;

// "failed" or nothing picks one of the toast's own messages, and null hides it.
export function toast(message, again) {
  const box = byId("toast");
  box.hidden = message === null;
  box.firstElementChild.textContent = message === "failed" ? box.dataset.failed : message || box.dataset.unread;
  box.querySelector("[data-retry]").hidden = !again;
  retry = again;
}

on("click", "#toast button", (button) => {
  const again = "retry" in button.dataset && retry;
  toast(null);
  if (again) again();
});

export function showErrors(source, errors) {
  for (const error of errors) {
    const field = source.matches("form") ? source.querySelector(`[name="${error.dataset.error}"]:enabled`) : source;
    const fold = field?.closest(".fold");
    if (fold) fold.dataset.localOpen = "";
    const around = field?.closest(".row, .chips, .options, .actions, .pair, .columns, .stepper, .field, footer");
    const anchor = around ?? field ?? source.querySelector(".panel-foot .actions") ?? source;
    if (!anchor.offsetParent) {
      toast(error.firstElementChild.textContent);
      continue;
    }
    shown.push({ source, field, anchor, error });
    error.field = field;
    field?.setAttribute("aria-invalid", true);
    anchor.after(error);
    error.scrollIntoView({ block: "nearest" });
  }
}

export function clearErrors(near) {
  const scope = near.closest("dialog, article, form, .box") ?? near;
  shown = shown.filter(({ source, field, error }) => {
    // The message about a text that is not saved stays until that text is.
    if (source !== near && (source.dataset.text || !scope.contains(source))) return true;
    field?.removeAttribute("aria-invalid");
    error.remove();
  });
}

// The server's HTML knows nothing of them, so they step aside while it is applied.
hear("updating", () => shown.forEach(({ error }) => error.remove()));
hear("updated", () => {
  for (const { anchor, error } of shown) {
    if (error.isConnected) continue;
    error.removeAttribute("role");
    anchor.after(error);
  }
});
