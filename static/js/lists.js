// A list comes as the ids of its rows, in order. Only the rows that changed come with it.

// Makes `list` hold those rows, taking the new ones from `fragments`. Gives false if one is nowhere.
export function arrange(list, next, fragments) {
  const ids = next.dataset.rows.split(" ").filter(Boolean);
  const find = (id) => list.ownerDocument.getElementById(id) ?? fragments.find((each) => each.id === id);
  const rows = ids.map(find).filter(Boolean);
  const kept = new Set(rows);
  for (const row of [...list.children]) {
    if (!kept.has(row)) row.remove();
  }
  let cursor = list.firstElementChild;
  for (const row of rows) {
    if (row === cursor) cursor = cursor.nextElementSibling;
    else list.insertBefore(row, cursor);
  }
  Object.assign(list.dataset, { v: next.dataset.v, rows: next.dataset.rows });
  return rows.length === ids.length;
}

// The journal is in order of refs, newest first.
export function insertCard(journal, card) {
  const isOlder = (each) => Number(each.dataset.ref) < card.dataset.ref;
  journal?.insertBefore(card, [...journal.children].find(isOlder) ?? null);
}

// Whether `next` has anything to tell of `old`. A placeholder or a brief card gives way to the whole thing.
export function supersedes(next, old) {
  const isPartial = (each) => "lazy" in each.dataset || "brief" in each.dataset;
  const gap = Number(next.dataset.v) - Number(old.dataset.v);
  if (gap === 0) return "rows" in next.dataset || (isPartial(old) && !isPartial(next));
  return !(gap < 0);
}
