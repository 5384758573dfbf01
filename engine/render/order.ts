/** Leaves a value more precision than a 32-bit float has. */
const INDEX_BITS = 0xffffff;

/**
 * The indexes of `values` from the least to the greatest, with ties in their order. Each index rides in the lowest bits
 * of its value, because a typed array sorts several times faster without a function to compare by.
 */
export function orderOf(values: readonly number[]): Int32Array {
  const keys = new Float64Array(values);
  const words = new Int32Array(keys.buffer);
  // Below zero, more in those bits means a lesser number.
  const flipAt = (at: number): number => (words[at * 2 + 1] >> 31) & INDEX_BITS;
  for (let at = 0; at < keys.length; at++) {
    keys[at] = Number.isFinite(keys[at]) ? keys[at] + 0 : 0;
    words[at * 2] = (words[at * 2] & ~INDEX_BITS) | (at ^ flipAt(at));
  }
  keys.sort();
  const order = new Int32Array(keys.length);
  for (let at = 0; at < keys.length; at++) order[at] = (words[at * 2] & INDEX_BITS) ^ flipAt(at);
  return order;
}
