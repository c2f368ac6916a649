// « Précédemment » is shown once: the server is told when it has been in view for a while, or is touched.
import { keyedHeaders } from "./delivery.js";
import { ask, byId, emit, holdFocus, on, parse } from "./dom.js";

const READING = 4000;

function markRead(box) {
  if (box.isRead) return;
  box.isRead = true;
  ask("previously", { method: "POST", headers: keyedHeaders(), keepalive: true }).then((answer) => {
    box.isRead = Boolean(answer?.ok);
  });
}

function watch() {
  const box = byId("previously");
  if (!box || box.isRead) return;
  const isInView = () => !document.hidden && box.offsetParent;
  const wasInView = isInView();
  setTimeout(() => (wasInView && isInView() ? markRead(box) : watch()), READING);
}

// For a page that slept through the absence.
export async function fetchAfterSleep() {
  const answer = await ask("previously");
  const box = answer?.status === 200 && parse(answer.text).getElementById("previously");
  if (!box) return;
  byId("previously")?.remove();
  document.querySelector(".pane-play, .mc .pane-journal").prepend(box);
  emit("updated");
  watch();
}

on("click", "#previously", markRead);
on("click", "[data-caught-up]", () => {
  const restoreFocus = holdFocus();
  byId("previously").remove();
  restoreFocus();
  scrollTo(0, 0);
});
watch();
