import { parseColor } from "../core/color.ts";

/** Every frame asks for the same few, while a tween makes new ones without end. */
const known = new Map<string, readonly number[]>();
const MOST_KNOWN = 256;

/** The red, green and blue of an sRGB colour in linear light, then its alpha. Only for drawing: it uses native maths. */
export function linearColor(color: string): readonly number[] {
  let channels = known.get(color);
  if (!channels) {
    channels = parseColor(color).map((channel, at) => {
      if (at === 3) return channel;
      return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
    });
    if (known.size === MOST_KNOWN) known.clear();
    known.set(color, channels);
  }
  return channels;
}
