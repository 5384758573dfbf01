import { PNG } from "pngjs";

/** What a page or element shows. `at` takes fractions of the size, from the top left, and gives [r, g, b]. */
export async function pixelsOf(target) {
  const { width, height, data } = PNG.sync.read(await target.screenshot());
  const at = (u = 0.5, v = 0.5) => {
    const offset = (Math.floor(v * height) * width + Math.floor(u * width)) * 4;
    return [...data.subarray(offset, offset + 3)];
  };
  const count = (test) => {
    let found = 0;
    for (let i = 0; i < data.length; i += 4) if (test([data[i], data[i + 1], data[i + 2]], i)) found++;
    return found;
  };
  const countDifferent = (other) => count((color, i) => !isNear(color, other.data.subarray(i, i + 3)));
  return { width, height, data, at, count, countDifferent };
}

export function isNear(color, expected, tolerance = 3) {
  return color.every((channel, at) => Math.abs(channel - expected[at]) <= tolerance);
}

export const [RED, GREEN, BLUE, WHITE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
];
