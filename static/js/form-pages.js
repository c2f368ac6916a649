// Shows the page that answered a form, inside the document that sent it.
// The address stays that of the page that was loaded, so Back, Forward and reload can only ever GET.
import { all, emit, loadStylesheet, make, page } from "./dom.js";

const STYLESHEETS = "link[rel=stylesheet]";
const BACK_BUTTON = ".topbar .back";
// The page that was loaded, then each answer shown on top of it. A history entry's `depth` is an index here.
const views = [];
let depth = 0;

const fileName = (script) => script.getAttribute("src").split("/").pop();

function viewOf(root) {
  return {
    title: root.title,
    main: root.querySelector("main"),
    back: root.querySelector(BACK_BUTTON),
    stylesheets: all(`${STYLESHEETS}:not([media="not all"])`, root).map((link) => link.getAttribute("href")),
    bodyClass: root.body.className,
    screen: root.body.dataset.screen,
    scroll: root === document ? scrollY : 0,
  };
}

async function loadFiles(answer) {
  const scripts = all("script[src]").map(fileName);
  for (const script of all("script[type=module][src]", answer)) {
    if (scripts.includes(fileName(script))) continue;
    // From this page's release: a newer one's script would import its own main.js, and every tap would count twice.
    document.head.append(make("script", { type: "module", src: new URL(fileName(script), import.meta.url) }));
  }
  const loaded = all(STYLESHEETS).map((link) => link.getAttribute("href"));
  const missing = viewOf(answer).stylesheets.filter((href) => !loaded.includes(href));
  await Promise.all(missing.map((href) => loadStylesheet(href, "not all")));
}

// The top bar, the menu and the messages stay, since the live connection holds on to them.
function display(view, sender) {
  document.title = view.title;
  document.body.className = view.bodyClass;
  if (view.screen) page.screen = view.screen;
  for (const link of all(STYLESHEETS)) {
    link.media = view.stylesheets.includes(link.getAttribute("href")) ? "all" : "not all";
  }
  if (view.back) document.querySelector(BACK_BUTTON)?.replaceWith(view.back);
  document.querySelector("main").replaceWith(view.main);
  htmx.process(view.main);
  // What a refused form holds is not saved, so updates.js must not load the page afresh.
  for (const form of all("form", view.main)) form.touched ||= Boolean(form.querySelector(".error:not([hidden])"));
  scrollTo(0, view.scroll);
  emit("page-shown", sender);
  emit("updated");
}

function focusOn(element, options) {
  if (!element) return;
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

function focusFirstError() {
  const errors = all("main [aria-invalid=true], main .error:not([hidden])");
  for (const details of all("main details")) {
    if (errors.some((error) => details.contains(error))) details.open = true;
  }
  const error = errors.find((each) => each.getClientRects().length);
  focusOn(error ?? document.querySelector("main [autofocus]") ?? document.querySelector("main h1"), {
    preventScroll: true,
  });
  error?.scrollIntoView({ block: "center" });
}

function goDeeper() {
  views[depth] = viewOf(document);
  // After a reload, or Forward to a page that is no longer kept, the entry is already there.
  if (history.state?.depth > depth) {
    history.replaceState({ depth: depth + 1 }, "");
  } else {
    history.replaceState({ ...history.state, depth }, "");
    history.pushState({ depth: depth + 1 }, "");
  }
  depth += 1;
}

// `place` is "same" for a page with its errors, "next" for another page, or "previous" for the one before.
export async function showAnswer(answer, { address, place, sender }) {
  for (const form of all("main form", answer)) {
    if (!form.getAttribute("action")) form.setAttribute("action", address);
  }
  await loadFiles(answer);
  const view = viewOf(answer);
  const returns = place === "previous" && depth > 0;
  if (place === "next") goDeeper();
  if (returns) {
    depth -= 1;
    view.scroll = views[depth].scroll;
  }
  views.splice(depth, views.length, view);
  display(view, sender);
  focusFirstError();
  if (returns) history.back();
}

addEventListener("popstate", ({ state }) => {
  // An entry without a depth is a panel's or a heading's, within the page on screen.
  const wanted = state?.depth;
  if (wanted === depth || !views[wanted]) return;
  // Only work in progress is worth showing as it was left. Anything else may have changed since.
  if (wanted === 0 && !views[0].main.querySelector("form[data-keep]")) return location.reload();
  views[depth] = viewOf(document);
  depth = wanted;
  display(views[depth]);
  focusOn(document.querySelector("main h1"), { preventScroll: true });
});
