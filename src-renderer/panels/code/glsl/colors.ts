import { type languages, Range } from "monaco-editor/editor";
import { formatColor, linearToSrgb, parseColor } from "../../../../engine/core/color.ts";
import { linearColor } from "../../../../engine/render/linear-color.ts";

const SHARE = String.raw`\s*(?:0?\.\d+|0\.?|1\.?0*)\s*`;
/** A hint's `#rrggbb`, or a vector of three or four numbers from 0 to 1. */
const COLOR = new RegExp(
  String.raw`(?<=@default\(\s*)#(?:[\da-f]{8}|[\da-f]{6}|[\da-f]{3,4})\b|\bvec3\((?:${SHARE},){2}${SHARE}\)|\bvec4\((?:${SHARE},){3}${SHARE}\)`,
  "gi",
);

/** Shaders work in linear light, but Shadertoy's work in sRGB. */
const isLinear = (code: string): boolean => !code.includes("mainImage");

/** Swatches, with a picker that writes the colour back in the form that it had. */
export const colors: languages.DocumentColorProvider = {
  provideDocumentColors(model) {
    const code = model.getValue();
    return Array.from(code.matchAll(COLOR), ({ 0: text, index }) => {
      const shown = (part: string, at: number): number => (at < 3 && isLinear(code) ? linearToSrgb(+part) : +part);
      const [red, green, blue, alpha = 1] =
        text[0] === "#" ? parseColor(text) : text.slice(5, -1).split(",").map(shown);
      const range = Range.fromPositions(model.getPositionAt(index), model.getPositionAt(index + text.length));
      return { range, color: { red, green, blue, alpha } };
    });
  },
  provideColorPresentations(model, { range, color: { red, green, blue, alpha } }) {
    const old = model.getValueInRange(range);
    const channels = [red, green, blue, alpha];
    if (old[0] === "#") return [{ label: formatColor(channels.slice(0, alpha < 1 ? 4 : 3)) }];
    const numbers = isLinear(model.getValue()) ? linearColor(formatColor(channels)) : channels;
    const parts = numbers.slice(0, Number(old[3])).map((part) => part.toFixed(3).replace(/0{1,2}$/, ""));
    return [{ label: `${old.slice(0, 4)}(${parts.join(", ")})` }];
  },
};
