import { closest, distance } from "fastest-levenshtein";

/** Longer text is no slip of a name, and is slow to compare. */
const MAX_LENGTH = 100;

/** The name that `given` is probably a slip of. */
export function nearestName(given: string, names: readonly string[]): string | undefined {
  if (names.length === 0 || given.length > MAX_LENGTH) return undefined;
  const folded = names.map((name) => name.toLowerCase());
  const best = closest(given.toLowerCase(), folded);
  return distance(given.toLowerCase(), best) <= Math.max(2, given.length / 3) ? names[folded.indexOf(best)] : undefined;
}

/** A sentence that names the nearest valid name, or failing that lists them. */
export function suggest(given: string, names: readonly string[]): string {
  const nearest = nearestName(given, names);
  return nearest ? `Did you mean "${nearest}"?` : `Known: ${names.join(", ") || "none"}.`;
}
