/** Values that Rapier has been told, kept to see whether it must be told again. */
export type Signature = readonly (number | string | boolean | undefined)[];

export function matches(a: Signature, b: Signature, tolerance: number = 1e-7): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) {
    if (a[at] !== b[at] && !(Math.abs(Number(a[at]) - Number(b[at])) < tolerance)) return false;
  }
  return true;
}
