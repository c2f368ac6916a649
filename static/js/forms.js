// What a form shows as it is filled in. The rules stay on the server: the odds are only looked up.
import { all, byId, hear, on, page, stored, toClipboard } from "./dom.js";
import { dropDraft, restoreDraft } from "./panel-drafts.js";
import { setFold } from "./panels.js";

const table = JSON.parse(page.odds ?? "null");
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
const faces = (form) => [...new FormData(form)].filter(([name, value]) => value && name.startsWith("face-"));

// An état names the attributes and the Moves that it covers, or nothing if it covers them all.
function showEtats(form) {
  const roll = [form.elements.move.value, form.elements.attribute?.value ?? form.dataset.attribute];
  for (const etat of all("[data-covers]:not([data-covers=''])", form)) {
    etat.hidden = !etat.dataset.covers.split(" ").some((name) => roll.includes(name));
  }
}

export function refresh(form) {
  // `data-when="kind=melee,thrown"` or `data-when="field!="`
  for (const part of all("[data-when]", form)) {
    const [, name, not, values] = part.dataset.when.match(/([\w-]+)(!?)=(.*)/);
    part.hidden = values.split(",").includes(new FormData(form).get(name)) === Boolean(not);
    part.disabled = part.hidden;
  }
  const dice = form.querySelector("[data-dice]");
  if (dice)
    dice.textContent =
      faces(form)
        .map(([, face]) => face)
        .join(" + ") || dice.dataset.dice;
  const odds = form.querySelector(".odds");
  if (!odds) return;
  const free = Number(
    form.elements.modifier.value
      .normalize("NFKC")
      .replace(/[−–—‐]/, "-")
      .replace(/\s/g, ""),
  );
  showEtats(form);
  const adds = all("[data-adds]:is(:checked, .tag):not([hidden])", form).map((each) => Number(each.dataset.adds));
  const bonus = adds.reduce((sum, each) => sum + each, Number(form.dataset.base) + (Math.trunc(free) || 0));
  const undecided = form.elements.attribute?.value === "";
  odds.classList.toggle("undecided", undecided);
  form.querySelector("[data-sum]").textContent = undecided ? "" : `${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}`;
  const row = table.odds[Math.max(0, Math.min(bonus - table.from, table.odds.length - 1))];
  [...odds.children].forEach((band, index) => {
    band.hidden = !row[index];
    band.style.flexGrow = row[index];
    band.lastChild.textContent = percent.format(row[index] / 100);
  });
}

// Forms in closed panels are refreshed when they open.
function refreshShown() {
  for (const form of all("form")) {
    if (!form.closest("dialog:not([open])")) refresh(form);
  }
}

on("input", "form", (form, { target }) => {
  form.touched = true;
  if ("one" in target.dataset) for (const other of all("[data-one]", form)) other.checked &&= other === target;
  refresh(form);
});
on("reset", "form", (form) => {
  form.touched = false;
  setTimeout(refresh, 0, form);
});
hear("updated", refreshShown);
hear("folded", (fold) => {
  if (!fold.matches(".real:not([data-local-open])")) return;
  for (const input of all("input", fold)) {
    if (input.type === "radio") input.checked = false;
    else input.value = "";
  }
  refresh(fold.closest("form"));
});

// Whoever rolled real dice last time finds the faces already open.
hear("answered", ({ source, errors }) => {
  if (source.querySelector(".real") && !errors.length) stored(`${page.seat}real`, faces(source).length > 0);
});
function offerFaces(fold) {
  fold.offered = true;
  setFold(fold, Boolean(stored(`${page.seat}real`)));
}
hear("updated", () => {
  for (const fold of all(":is(.call, #mirror) .real")) {
    if (!fold.offered) offerFaces(fold);
  }
});
// The MC's request has its form in the page, where no panel opens.
function restoreRequests() {
  for (const form of all(".call form.roll")) if (form.topic === undefined) restoreDraft(form);
}
hear("updated", restoreRequests);
restoreRequests();
hear("opening", (panel) => {
  panel.querySelector("form.roll:not(.in-row)")?.reset();
  all(".real", panel).forEach(offerFaces);
  for (const form of all("form", panel)) {
    if (!form.touched) restoreDraft(form);
    // A tick that came back with a draft must be seen.
    const fold = form.querySelector("[name=secret]:checked")?.closest(".fold");
    if (fold) setFold(fold, true);
    refresh(form);
  }
});

function fill(form, values, fields = "[name]") {
  for (const input of all(fields, form).filter((each) => values.has(each.name))) {
    const given = values.getAll(input.name);
    if (!/radio|checkbox/.test(input.type)) input.value = given[0];
    else input.checked = given.includes(input.value) || (given.includes("*") && !("away" in input.dataset));
  }
}

// `data-carry="pjs danger:text"` takes these fields along to the next panel, where `danger` is called `text`.
function carried({ form, dataset }) {
  const own = new FormData(form);
  const names = dataset.carry.split(" ").map((name) => name.split(":"));
  return names.flatMap(([from, to = from]) => own.getAll(from).map((value) => [to, value]));
}

// `data-fill="pjs=3&formula=1d6"` sets up the panel that its button opens, or else its own form.
on("click", "[data-fill], [data-carry]", (button) => {
  const { open, carry } = button.dataset;
  const values = new URLSearchParams(carry ? carried(button) : button.dataset.fill);
  const form = open ? byId(open)?.querySelector("form") : button.form;
  if (!form) return;
  if (open) form.reset();
  fill(form, values);
  if (open) {
    restoreDraft(form, String(values));
    // The button says who it is for, whatever the draft had ticked.
    fill(form, values, "[type=radio], [type=checkbox]");
    form.carriedFrom = carry && button.form;
  }
  refresh(form);
});
hear("done", (form) => form.carriedFrom && dropDraft(form.carriedFrom));

// In a `data-either`, a number is picked or typed, and the last one given counts.
on("input", "[data-either]", (group, { target }) => {
  const typed = group.querySelector("input:not([type=radio])");
  const choices = all("[type=radio]", group);
  if (target !== typed) typed.value = "";
  else for (const choice of choices) choice.checked = choice.defaultChecked && !typed.value.trim();
});

on("keydown", "[data-enter]", (field, event) => {
  // While the last line is on its way, Enter only starts another.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || field.form.sending) return;
  event.preventDefault();
  field.form.requestSubmit();
});

on("keydown", ".writing textarea, .page-section textarea[data-draft]", (field, event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) field.form.requestSubmit();
});

on("click", "[data-copy]", async (button) => {
  const field = byId(button.dataset.copy);
  field.select();
  const copied = await toClipboard(field.value);
  if (copied || document.execCommand("copy")) button.lastChild.textContent = button.dataset.done;
});

refreshShown();
