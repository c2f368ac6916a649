// Changing what is on screen without disturbing what the reader is doing.
import { all, byId, holdFocus } from "./dom.js";

let api;

htmx.registerExtension("tablee", {
  init: (internal) => (api = internal),
  htmx_before_morph_node(_, { oldNode: old, newNode: next }) {
    // A part may hold others, which newer news has already reached.
    if (Number(old.dataset?.v) > next.dataset?.v) return false;
    // A placeholder says only which version a piece has reached. lazy.js fetches it when it is in view.
    if (next.hasAttribute?.("data-lazy") && !old.hasAttribute("data-lazy")) {
      old.toggleAttribute("data-local-stale", Number(old.dataset.v) < next.dataset.v);
      return false;
    }
    old.removeAttribute?.("data-local-stale");
    // slots.js fills a slot, which the server sends empty, from a template.
    if (old.dataset?.slot && next.dataset?.slot && !next.hasChildNodes()) {
      Object.assign(old.dataset, next.dataset);
      return false;
    }
    if (old.matches("template")) {
      old.innerHTML = next.innerHTML;
      Object.assign(old.dataset, next.dataset);
      return false;
    }
    // The server sends this one empty, and targets.js fills it.
    if (old.matches("[data-blow]") && !next.childElementCount) {
      old.dataset.struck = next.dataset.struck;
      return false;
    }
    // A form that was typed in, or refused, is the reader's until it is sent.
    if (old.matches("[data-refetch] form") && (old.touched || old.querySelector("[aria-invalid]"))) return false;
    if (old.matches("dialog, details")) next.toggleAttribute("open", old.open);
    if (old.matches("[data-when]")) for (const name of ["hidden", "disabled"]) next.toggleAttribute(name, old.hidden);
    if (next.hasAttribute("aria-expanded")) {
      next.setAttribute("aria-expanded", "localOpen" in (byId(next.getAttribute("aria-controls"))?.dataset ?? {}));
    }
    // A form that saves each change holds no choice in waiting, so it shows the server's.
    if (old.matches("[data-repeat] :is(input, option)")) {
      if (old.defaultChecked !== next.defaultChecked) old.checked = next.defaultChecked;
      if (next.defaultSelected && !old.defaultSelected) old.selected = true;
    }
    if (!old.matches("[data-text], [data-number]")) return;
    // A field with unsaved text keeps it, and the version that it started from.
    old.incoming = inUse(old) && next;
    if (old.incoming) return false;
    if (old.value !== next.value) old.value = next.value;
  },
});

const inUse = (field) => field.dirty || (field === document.activeElement && field.dataset.text);

export function morph(old, next) {
  const fragment = document.createDocumentFragment();
  fragment.append(next);
  api.morph(old, fragment, false);
  htmx.process(old);
}

// Gives a field the news that it was spared while in use.
export function catchUp(field) {
  if (field.incoming && field.isConnected && !inUse(field)) morph(field, field.incoming);
}

// Whatever is being read or typed in stays where it is when something arrives above it.
export function steady(change) {
  const focused = document.activeElement;
  const restoreFocus = holdFocus();
  const kept = anchors(focused);
  change();
  if (document.activeElement !== focused) restoreFocus();
  // Measuring lays the page out, so it waits for whatever else this task changes.
  queueMicrotask(() => {
    if (document.activeElement === focused && !focused.getClientRects().length) restoreFocus();
  });
  // The field comes last, so that it wins where both scroll together.
  for (const [anchor, scroller, top] of kept.reverse()) {
    const moved = anchor.offsetParent && anchor.getBoundingClientRect().top - top;
    if (moved) scroller.scrollTop += moved;
  }
}

// The field being typed in and what is in the middle of the screen, each with its scroller and its place.
function anchors(focused) {
  const scrolled = [...all(".pane"), document.scrollingElement].filter((each) => each.scrollTop);
  if (!scrolled.length) return [];
  const typing = focused.matches("input, textarea") && !focused.closest("dialog");
  const box = byId("journal")?.getBoundingClientRect();
  const x = box?.width ? box.left + box.width / 2 : innerWidth / 2;
  const read = document.elementsFromPoint(x, innerHeight / 2).find((each) => each.matches("article, .box, .moves"));
  return [typing && focused, read].filter(Boolean).flatMap((anchor) => {
    const scroller = scrolled.find((each) => each.contains(anchor));
    return scroller ? [[anchor, scroller, anchor.getBoundingClientRect().top]] : [];
  });
}
