// Two people's versions of one text, as one. `base` is the text that mine started from, if it is known.
const hasWords = (lines) => lines.some((line) => line.trim());

// The stretches in which they differ, each with the line that both have after it.
function stretches(theirs, mine) {
  const found = [];
  let [theirStart, myStart] = [0, 0];
  mine.forEach((line, place) => {
    const match = line.trim() ? theirs.indexOf(line, theirStart) : -1;
    if (match < 0) return;
    found.push([theirs.slice(theirStart, match), mine.slice(myStart, place), [line]]);
    [theirStart, myStart] = [match + 1, place + 1];
  });
  return [...found, [theirs.slice(theirStart), mine.slice(myStart), []]];
}

export function mergeLines(theirText, myText, base = "") {
  const [theirs, mine, before] = [theirText, myText, base].map((text) => text.split("\n"));
  const parts = stretches(theirs, mine);
  if (parts.length === 1) return [theirText, myText].filter(Boolean).join("\n\n");
  // A line of the base that only one of them still has is one that the other changed or removed.
  const standing = (lines, other) =>
    lines.filter((line) => !line.trim() || !before.includes(line) || other.includes(line));
  const merged = parts.flatMap(([theirLines, myLines, common]) => {
    const kept = [standing(theirLines, mine), standing(myLines, theirs)];
    const written = kept.filter(hasWords);
    return [...(written.length ? written.flat() : kept[0]), ...common];
  });
  return merged.join("\n").replace(/\n{3,}/g, "\n\n");
}
