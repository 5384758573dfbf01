/** Copies `array` into a longer one. */
export function grown<Items extends Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array>(
  array: Items,
  length: number,
): Items {
  const longer = new (array.constructor as new (length: number) => Items)(length);
  longer.set(array);
  return longer;
}
