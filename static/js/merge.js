// Two people's versions of one text, as one. `base` is the text that mine started from, if it is known.
export function mergeLines(theirs, mine, base = "") {
  const merged = theirs.split("\n");
  const own = mine.split("\n");
  const before = new Set(base.split("\n"));
  const isShared = (line) => line.trim() && (merged.includes(line) || before.has(line));
  if (!own.some(isShared)) return [theirs, mine].filter(Boolean).join("\n\n");
  let place = 0;
  let added = [];
  for (const line of [...own, null]) {
    const found = line === null ? merged.length : line.trim() ? merged.indexOf(line, place) : -1;
    if (found < 0) {
      // A line of the base that they no longer have is one that they changed or removed.
      if (!line.trim() || !before.has(line)) added.push(line);
      continue;
    }
    const kept = merged.slice(place, found).filter((each) => !each.trim() || !before.has(each) || own.includes(each));
    const between = kept.some((each) => each.trim())
      ? [...kept, ...(added.some((each) => each.trim()) ? added : [])]
      : added;
    merged.splice(place, found - place, ...between);
    place += between.length + 1;
    added = [];
  }
  return merged.join("\n").replace(/\n{3,}/g, "\n\n");
}
