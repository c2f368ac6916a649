// Forms that send a file: too large a one is refused before it leaves, and a long import shows progress.
import { all, hear, newKey, on } from "./dom.js";

const LINES = "application/x-ndjson";
const UPLOAD = "form[enctype='multipart/form-data']";

function refuse(form, message) {
  for (const old of all(".error", form)) old.hidden = true;
  Object.assign(form.querySelector("[data-refusal]"), { textContent: message, hidden: !message });
}

function fits(form) {
  const { files, dataset } = form.querySelector("[type=file]");
  if (files.length > Number(dataset.mostFiles)) {
    refuse(form, dataset.tooMany.replace("{most}", dataset.mostFiles));
    return false;
  }
  const tooLarge = [...files].reduce((sum, file) => sum + file.size, 0) > Number(dataset.most);
  const message = form.querySelector("[data-refusal]").dataset.tooLarge.replace("{most}", dataset.most / 1e6);
  refuse(form, tooLarge ? message : "");
  return !tooLarge;
}

function setBusy(form, busy) {
  form.setAttribute("aria-busy", busy);
  form.querySelector(".progress").hidden = !busy;
  form.querySelector("button").disabled = busy;
}

function show(form, stage, share) {
  const words = form.querySelector(".progress span");
  const bar = form.querySelector("progress");
  if (words.textContent !== words.dataset[stage]) words.textContent = words.dataset[stage];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

// fetch() cannot tell how much of a file has gone.
function send(form) {
  const request = new XMLHttpRequest();
  const sent = (type) => request.getResponseHeader("Content-Type")?.startsWith(type);
  const latest = () => JSON.parse((sent(LINES) && request.responseText.split("\n").at(-2)) || "{}");
  request.upload.onprogress = ({ loaded, total }) => show(form, "sending", loaded / total);
  request.upload.onload = request.onprogress = () => show(form, "checking", latest().done);
  request.onloadend = () => {
    const { go, error } = latest();
    if (go) return location.assign(go);
    setBusy(form, false);
    refuse(form, error || (sent("text/plain") && request.responseText) || form.dataset.failed);
  };
  request.open("POST", form.action);
  request.setRequestHeader("Accept", LINES);
  // Asks for a refusal by the server's guards as plain text, not as a page.
  request.setRequestHeader("HX-Request", "true");
  show(form, "sending", 0);
  request.send(new FormData(form));
}

on("change", `${UPLOAD} [type=file]`, ({ form, files }) => {
  // Another file is another gesture, even on a page that the Back button brought back.
  form.elements.key.value = newKey();
  if (fits(form) && files.length && "atOnce" in form.dataset) form.requestSubmit();
});

on("submit", UPLOAD, (form, event) => {
  if (!fits(form)) return event.preventDefault();
  // submit.js sends the others.
  if (!("progress" in form.dataset)) return;
  event.preventDefault();
  setBusy(form, true);
  send(form);
});

// Picking the same file again is no change, so a form that goes at once needs a button after a failure.
hear("form-failed", (form) => {
  if ("atOnce" in form.dataset) form.querySelector("button").hidden = false;
});

addEventListener("pageshow", () => {
  for (const form of all(`${UPLOAD}[data-progress]`)) setBusy(form, false);
});
