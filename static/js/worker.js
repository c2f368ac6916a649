// The service worker. The server always comes first, and what offline.js has kept stands in for it.
// It stores nothing itself, and never sees a tap or an address with a token.
const PAGES = /^\/(rules|t\/\w+\/(pj-\d+)?)?$/;
const PATIENCE = 4000;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event, { pathname } = new URL(request.url);
  const mine = request.mode === "navigate" ? PAGES.test(pathname) : pathname.startsWith("/static/");
  if (mine && request.method === "GET") event.respondWith(answer(request, pathname));
});

async function answer(request, path) {
  const kept = (await caches.match(path, { ignoreVary: true }).catch(() => null)) ?? (await lastScreen(path));
  const fresh = fetch(request);
  if (!kept) return fresh;
  // A proxy answers for a server that is down, and a newer release no longer has this one's files.
  const usable = ({ status, headers }) => status < 400 || (request.mode === "navigate" && headers.has("Tablee-Missing"));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  return Promise.race([fresh.then((response) => (usable(response) ? response : kept), () => kept), late]);
}

// The installed app starts at the home page, which leads to the last screen kept.
async function lastScreen(path) {
  if (!path.endsWith("/")) return;
  const start = origin + (path === "/" ? "/t/" : path);
  for (const name of await caches.keys().catch(() => [])) {
    const last = (await (await caches.open(name)).keys()).findLast(({ url }) => url.startsWith(start));
    if (last) return Response.redirect(last.url);
  }
}
