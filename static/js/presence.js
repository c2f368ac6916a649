// Shows the MC who is connected.
import { all, ask, byId } from "./dom.js";

async function show() {
  const answer = await ask("presence", {}, 3000);
  if (!answer?.ok || !answer.headers.get("Content-Type")?.includes("json")) return;
  const { connected } = JSON.parse(answer.text);
  for (const member of all("[data-player]")) {
    member.toggleAttribute("data-local-connected", connected.includes(Number(member.dataset.player)));
  }
}

show();
setInterval(() => document.hidden || byId("signal").dataset.state === "down" || show(), 4000);
