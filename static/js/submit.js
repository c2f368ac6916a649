// Sends every plain form by fetch: no page is the answer to a POST, and a failure leaves the form as it is.

import { all, ask, emit, newKey, page } from "./dom.js";
import { showAnswer } from "./form-pages.js";
import { dismiss, reason, toast } from "./notices.js";
import { screenHeaders } from "./updates.js";

export const NOT_FILLED_IN = "[name=key], [name=csrfmiddlewaretoken], [data-carried]";
const PATIENCE = 15000;
// For a form with `data-slow`, which may store hundreds of pictures.
const LONG_PATIENCE = 300000;
// A large paste or a photo is given the time to cross a slow link.
const BYTES_PER_MILLISECOND = 10;
// Navigations by other scripts wait for the answer, which may lead elsewhere.
const sending = new Set();
let postponed;
let leavingOnPurpose = false;

// What was filled in, as pairs of a name and a value.
export function fieldsOf(form) {
  const others = new Set(all(NOT_FILLED_IN, form).map((input) => input.name));
  return [...new FormData(form)].filter(([name]) => !others.has(name));
}

// Short enough to be stored beside a draft.
export function fingerprint(fields) {
  const described = (_, value) => (value instanceof File ? [value.name, value.size] : value);
  let hash = 0;
  for (const character of JSON.stringify(fields, described)) {
    hash = (Math.imul(hash, 31) + character.codePointAt(0)) | 0;
  }
  return hash;
}

export async function hasArrived(key) {
  const answer = await ask(`${page.seat}updates`, { headers: { ...screenHeaders(), "Tablee-Key": key } });
  // Undefined when the server does not say.
  return answer?.ok ? answer.headers.has("Tablee-Done") : undefined;
}

// Gives one of `{ location }`, `{ document, refused }` and `{ failure }`, which may have no words.
export async function post(address, body, patience = PATIENCE) {
  const size = [...body.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  const options = { method: "POST", body, headers: { "Tablee-Form": "1" }, redirect: "error" };
  const answer = await ask(address, options, Math.round(patience + size / BYTES_PER_MILLISECOND));
  if (!answer) return { failure: "" };
  if (answer.headers.has("Tablee-Location")) return { location: answer.headers.get("Tablee-Location") };
  if (!answer.ok && reason(answer)) return { failure: reason(answer) };
  const parsed = new DOMParser().parseFromString(answer.text, "text/html");
  // A proxy's error or a hotel's sign-in page.
  if (!parsed.querySelector("body[data-csrf] main")) return { failure: "" };
  // An invitation or a link that has died has a page of its own. A seat's page holds work, and stays.
  const isDeadLink = !page.seat && [404, 410].includes(answer.status);
  if (answer.ok || answer.status === 422 || isDeadLink) return { document: parsed, refused: !answer.ok };
  return { failure: parsed.querySelector("main .lead")?.textContent ?? "" };
}

export const addressOf = (form, button) =>
  new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);

export function setBusy(form, busy) {
  // What is typed while a form is on its way would be in neither its answer nor its draft.
  form.inert = busy;
  form.setAttribute("aria-busy", busy);
  form.classList.toggle("htmx-request", busy);
}

function leave(target) {
  leavingOnPurpose = true;
  if (target.pathname !== location.pathname) {
    location.assign(target);
  } else if (target.search !== location.search) {
    location.replace(target);
  } else {
    // Going to the same address with a fragment would only scroll.
    history.replaceState(history.state, "", target);
    location.reload();
  }
  leavingOnPurpose = false;
}

// `form.attempt` is the last sending that got no answer. Its key serves again, so that it counts once.
// Gives what keeps the form from being sent, if anything does.
async function prepare(form, button) {
  const field = form.querySelector("input[name=key]");
  const purpose = [addressOf(form, button).pathname, button?.name, button?.value].join(" ");
  const contents = fingerprint(fieldsOf(form));
  const earlier = form.attempt?.purpose === purpose ? form.attempt : null;
  if (earlier && earlier.contents !== contents && page.seat && field) {
    // The server would take the changed form for a repeat, and drop the changes in silence.
    const arrived = await hasArrived(earlier.key);
    if (arrived === undefined) return { failure: "" };
    if (arrived) {
      form.attempt = null;
      return { failure: field.dataset.arrived };
    }
  }
  form.attempt = { purpose, contents, key: earlier?.key ?? newKey() };
  if (field) field.value = form.attempt.key;
  emit("form-sending", form);
}

function bodyOf(form, button) {
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  return form.getAttribute("enctype") === "multipart/form-data" ? data : new URLSearchParams(data);
}

function placeOf(form, outcome) {
  if (outcome.refused) return "same";
  return "returns" in form.dataset ? "previous" : "next";
}

async function send(form, button) {
  const focused = document.activeElement;
  const address = addressOf(form, button);
  const { touched } = form;
  // Keeps updates.js from loading this page afresh because of this very change.
  form.touched = true;
  sending.add(form);
  dismiss(form);
  setBusy(form, true);
  const patience = "slow" in form.dataset ? LONG_PATIENCE : PATIENCE;
  const outcome = (await prepare(form, button)) ?? (await post(address, bodyOf(form, button), patience));
  if (outcome.failure === undefined) {
    form.attempt = null;
    if (!outcome.refused) emit("form-accepted", { form, button });
  }
  if (outcome.location) {
    const target = new URL(outcome.location, address);
    target.hash ||= address.hash;
    return leave(target);
  }
  if (outcome.document) {
    await showAnswer(outcome.document, { address, place: placeOf(form, outcome), sender: form });
  }
  setBusy(form, false);
  sending.delete(form);
  form.touched = touched;
  if (!outcome.document) {
    focused.focus({ preventScroll: true });
    emit("form-failed", form);
    toast(outcome.failure || document.querySelector("[name=key]")?.dataset.failed, form);
  }
  if (postponed) leave(new URL(postponed));
}

// On the window, so that htmx and upload.js have first taken the forms that are theirs.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method")?.toLowerCase() !== "post") return;
  event.preventDefault();
  if (!sending.has(form)) send(form, submitter);
});

// Deleting a campaign ends its seats, which updates.js may learn before the answer has led away.
window.navigation?.addEventListener("navigate", (event) => {
  const byScript = !event.userInitiated && ["replace", "reload"].includes(event.navigationType);
  if (!sending.size || leavingOnPurpose || !byScript || event.destination.sameDocument) return;
  event.preventDefault();
  postponed = event.destination.url;
});

// A page that comes back from the browser's memory after its form led away is out of date.
addEventListener("pageshow", (event) => {
  if (event.persisted && sending.size) leave(new URL(location.href));
});
