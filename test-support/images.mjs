import { PNG } from "pngjs";

/** A square PNG whose pixels depend on `seed`. */
export function png(seed, side = 4) {
  const image = new PNG({ width: side, height: side });
  for (let at = 0; at < side * side; at++) {
    const [x, y] = [at % side, Math.floor(at / side)];
    image.data.set([seed * 53 + x, (seed >> 8) * 31 + seed * 19 + y, (x ^ y) * 4 + seed, 255], at * 4);
  }
  return PNG.sync.write(image);
}
