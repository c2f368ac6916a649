// Marks what others wrote since this device last had it in sight. A card's `data-words` changes with those words.
import { all, byId, hear, page, stored } from "./dom.js";

const REMEMBERED = 300;
// A mark outlasts its card's coming into sight, so that the eye can find it.
const LINGER = 15000;
const journal = byId("journal");
const name = `${page.seat}read`;
const worded = () => all(":scope > [data-words]", journal);

// `marks` are by ref. Any card under `floor` counts as read, as does all that a first visit finds.
function firstVisit() {
  const found = worded().filter((card) => card.dataset.v <= Number(page.entry));
  const marks = Object.fromEntries(found.map(({ dataset }) => [dataset.ref, dataset.words]));
  return { floor: Number(byId("older").dataset.oldest), marks };
}

let read = stored(name) ?? firstVisit();
const isUnread = ({ dataset }) => dataset.ref >= read.floor && read.marks[dataset.ref] !== dataset.words;

function remember(card) {
  // Another tab may have read others.
  read = stored(name) ?? read;
  read.marks[card.dataset.ref] = card.dataset.words;
  for (const ref of Object.keys(read.marks).slice(0, -REMEMBERED)) {
    delete read.marks[ref];
    read.floor = Number(ref) + 1;
  }
  stored(name, read);
}

function showCount() {
  const count = worded().filter((card) => isUnread(card) && !("localStray" in card.dataset)).length;
  const tab = document.querySelector(".tabs [value=journal]");
  if (count) tab.dataset.localCount = count;
  else delete tab.dataset.localCount;
}

function cameIntoSight(entries) {
  if (document.hidden) return;
  for (const { target: card } of entries.filter((each) => each.isIntersecting)) {
    sight.unobserve(card);
    remember(card);
    setTimeout(() => (card.dataset.words && isUnread(card)) || delete card.dataset.localUnread, LINGER);
  }
  showCount();
}

// The bottom of the screen is under the tabs.
const sight = new IntersectionObserver(cameIntoSight, { rootMargin: "0px 0px -20% 0px" });

function mark() {
  sight.disconnect();
  for (const card of all(":scope > [data-local-unread]:not([data-words])", journal)) delete card.dataset.localUnread;
  for (const card of worded().filter(isUnread)) {
    card.dataset.localUnread = journal.dataset.unread;
    sight.observe(card);
  }
  showCount();
}

stored(name, read);
hear("placed", mark);
document.addEventListener("visibilitychange", mark);
mark();
