/** Lower is better. Undefined unless every word is in the label or the detail. */
function rank(label: string, detail: string, words: readonly string[], phrase: string): number | undefined {
  const [name, rest] = [label.toLowerCase(), detail.toLowerCase()];
  if (!words.every((word) => name.includes(word) || rest.includes(word))) return undefined;
  if (name.startsWith(phrase)) return name.length === phrase.length ? 0 : 1;
  return name.includes(` ${phrase}`) ? 2 : name.includes(phrase) ? 3 : 4;
}

/** The best matches first, and among equals in the order given. */
export function bestMatches<Item extends { label: string; detail?: string }>(
  items: Iterable<Item>,
  query: string,
  limit: number,
): { item: Item; rank: number }[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const phrase = words.join(" ");
  const byRank: { item: Item; rank: number }[][] = [[], [], [], [], []];
  for (const item of items) {
    const found = rank(item.label, item.detail ?? "", words, phrase);
    if (found !== undefined && byRank[found].length < limit) byRank[found].push({ item, rank: found });
  }
  return byRank.flat().slice(0, limit);
}
