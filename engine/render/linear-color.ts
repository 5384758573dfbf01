import { parseColor } from "../core/color.ts";

/** The red, green and blue of an sRGB colour in linear light, then its alpha. Only for drawing: it uses native maths. */
export function linearColor(color: string): number[] {
  return parseColor(color).map((channel, at) => {
    if (at === 3) return channel;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  });
}
