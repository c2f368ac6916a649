// Getting about in the preview of a long paste: from one mark to the next, and from a Move to its text.
import { all, byId, on } from "./dom.js";

// The mark that was last gone to. It stays in the page once it is settled.
let current;

function goTo(mark) {
  current = mark;
  mark.scrollIntoView({ block: "center" });
  mark.focus({ preventScroll: true });
}

function nextMark() {
  const marks = all("#preview [data-mark]");
  const box = current?.isConnected && current.getBoundingClientRect();
  const isInSight = box && box.bottom > 0 && box.top < innerHeight;
  const follows = isInSight
    ? (mark) => current.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING
    : (mark) => mark.closest("article, fieldset").getBoundingClientRect().bottom > 0;
  return marks.find(follows) ?? marks[0];
}

on("click", "[data-next-mark]", () => goTo(nextMark()));
on("click", "[data-first-mark]", ({ dataset }) => goTo(byId(dataset.firstMark).querySelector("[data-mark]")));

on("click", "[data-line]", ({ dataset }) => {
  const field = byId("pasted");
  const lines = field.value.split("\n");
  const start = lines.slice(0, Number(dataset.line)).reduce((sum, line) => sum + line.length + 1, 0);
  // A field scrolls to its caret only as it gets the focus.
  field.blur();
  field.setSelectionRange(start, start);
  field.focus();
  field.setSelectionRange(start, start + (lines[dataset.line]?.length ?? 0));
});
