// Changing what is on screen without disturbing what the reader is doing.
import { byId } from "./dom.js";

let api;

htmx.registerExtension("tablee", {
  init: (internal) => (api = internal),
  htmx_before_morph_node(_, { oldNode: old, newNode: next }) {
    if (old.matches("dialog, details")) next.toggleAttribute("open", old.open);
    if (next.hasAttribute("aria-expanded")) {
      next.setAttribute("aria-expanded", "localOpen" in (byId(next.getAttribute("aria-controls"))?.dataset ?? {}));
    }
    if (!old.matches("[data-text], [data-number]")) return;
    // A field with unsaved text keeps it, and the version that it started from.
    if (old.dirty || (old === document.activeElement && old.dataset.text)) {
      old.incoming = next;
      return false;
    }
    old.value = next.value;
  },
});

export function morph(old, next) {
  const fragment = document.createDocumentFragment();
  fragment.append(next);
  api.morph(old, fragment, false);
  htmx.process(old);
}

// Whatever is being read stays where it is when cards arrive above it.
export function steady(change) {
  const focused = document.activeElement;
  const typing = focused.matches("input, textarea") && !focused.closest("dialog");
  const box = byId("journal")?.getBoundingClientRect();
  const x = box?.width ? box.left + box.width / 2 : innerWidth / 2;
  const anchor = typing ? focused : document.elementFromPoint(x, innerHeight / 2)?.closest("article, .box");
  const before = anchor?.getBoundingClientRect().top;
  const scroller = [anchor?.closest(".pane"), document.scrollingElement].find((each) => each?.scrollTop);
  change();
  if (scroller && anchor?.isConnected && anchor.offsetParent) {
    scroller.scrollTop += anchor.getBoundingClientRect().top - before;
  }
}
