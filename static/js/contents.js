// A link within the page scrolls without adding to the history, so Back still returns to the table.
import { byId, on } from "./dom.js";

on("click", "nav a[href^='#']", (link, event) => {
  event.preventDefault();
  history.replaceState(history.state, "", link.hash);
  const target = byId(link.hash.slice(1));
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
});
