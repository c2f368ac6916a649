// A page's picture: sent by file, drop or paste, and enlarged on a tap.
import { keyedHeaders } from "./delivery.js";
import { ask, byId, on, parse } from "./dom.js";
import { reason, toast } from "./notices.js";
import { apply } from "./updates.js";

const PATIENCE = 45000;
const BYTES_PER_MILLISECOND = 10;

// The open page, if it is in view and its reader may give it a picture.
const target = () => byId("carnet-page").offsetParent && byId("carnet-page").dataset.pictureTo;

async function send(file) {
  const page = byId("carnet-page");
  const body = new FormData();
  body.append("image", file);
  page.dataset.localSending = "";
  const patience = PATIENCE + Math.round(file.size / BYTES_PER_MILLISECOND);
  const answer = await ask(target(), { method: "POST", headers: keyedHeaders(), body }, patience);
  delete page.dataset.localSending;
  const content = parse(answer?.text ?? "");
  const error = content.querySelector("[data-error] p");
  apply(content);
  if (!answer?.headers.has("Tablee-Done")) toast(error?.textContent ?? reason(answer));
}

on("change", "[data-picture]", (input) => {
  if (input.files[0]) send(input.files[0]);
  input.value = "";
});
document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // A word processor copies a picture of its text along with it.
  if (!files[0] || !target() || (types.includes("text/plain") && event.target.matches?.("textarea, input"))) return;
  event.preventDefault();
  send(files[0]);
});
on("dragover", "#carnet", (_, event) => {
  if (target() && event.dataTransfer.types.includes("Files")) event.preventDefault();
});
on("drop", "#carnet", (_, event) => {
  if (!target() || !event.dataTransfer.files[0]) return;
  event.preventDefault();
  send(event.dataTransfer.files[0]);
});

on("click", "[data-zoom]", (button) => {
  const dialog = button.nextElementSibling;
  dialog.removeAttribute("data-local-magnified");
  dialog.showModal();
});
on("click", "[data-unzoom]", (button) => button.closest("dialog").close());

// What was under the finger stays under it.
function magnify(frame, x = innerWidth / 2, y = innerHeight / 2) {
  const picture = frame.firstElementChild;
  const before = picture.getBoundingClientRect();
  frame.closest("dialog").toggleAttribute("data-local-magnified");
  frame.scrollLeft = ((x - before.left) / before.width) * picture.width - x;
  frame.scrollTop = ((y - before.top) / before.height) * picture.height - y;
}

on("click", "[data-magnify]", (frame, event) => magnify(frame, event.clientX, event.clientY));
on("keydown", ".zoom", (dialog, event) => {
  // Escape closes the picture, and leaves the Carnet open.
  if (event.key === "Escape") event.stopPropagation();
  if (!event.target.matches("[data-magnify]") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  magnify(dialog.lastElementChild);
});
