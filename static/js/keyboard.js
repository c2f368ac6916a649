// Keeps a panel above the on-screen keyboard of iOS, which covers the page instead of shortening it.
const root = document.documentElement;
// The browser's own bars come and go by less than this.
const SHORTEST_KEYBOARD = 150;

function follow({ type }) {
  const { height, offsetTop, scale } = visualViewport;
  const isCovered = scale < 1.01 && root.clientHeight - height > SHORTEST_KEYBOARD;
  root.toggleAttribute("data-keyboard", isCovered);
  if (!isCovered) return;
  root.style.setProperty("--visible-height", `${height}px`);
  root.style.setProperty("--visible-bottom", `${offsetTop + height}px`);
  const field = document.activeElement;
  if (type === "resize" && field.closest(".panel")) field.scrollIntoView({ block: "nearest" });
}

for (const name of ["resize", "scroll"]) visualViewport.addEventListener(name, follow);
