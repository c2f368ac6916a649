// `data-link="page-3"` copies an address that opens for anyone at this table, in their own seat.
import { make, on, page, toClipboard } from "./dom.js";
import { dismiss, toast } from "./notices.js";

const SHOWN = 2500;

function copyBySelection(text, button) {
  const field = make("input", { value: text, readOnly: true });
  // Chromium copies nothing from a field that has no size.
  Object.assign(field.style, { position: "fixed", top: 0, opacity: 0 });
  button.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

on("click", "[data-link]", async (button) => {
  const link = page.links + button.dataset.link;
  const written = await toClipboard(link);
  // If neither way works, the reader gets it to copy by hand.
  if (!(written || copyBySelection(link, button))) return toast(link);
  toast("copied", button);
  setTimeout(dismiss, SHOWN, button);
});
