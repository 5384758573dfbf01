import { extname } from "node:path";
import { encodeWidths, type FontInfo } from "../../../engine/canvas/text/widths.ts";
import { messageOf } from "../../../engine/core/problem.ts";
import type { Importer } from "../importer.ts";

export const fontImporter: Importer = {
  extensions: ["ttf", "otf", "woff2", "woff"],
  kind: "font",
  version: 2,
  async run({ path, bytes }) {
    const { create } = await import("fontkit");
    try {
      const font = create(Buffer.from(bytes));
      if ("fonts" in font) throw new Error("it is a collection, so save one font of it");
      // Tables are read on first use, so this finds a cut file.
      font.getGlyph(font.numGlyphs - 1).path;
      const names = { family: font.familyName, style: font.subfamilyName };
      const widths = encodeWidths((code) =>
        font.hasGlyphForCodePoint(code) ? font.glyphForCodePoint(code).advanceWidth / font.unitsPerEm : undefined,
      );
      const data: FontInfo = { ...names, widths };
      const payload = { bytes, extension: extname(path).slice(1).toLowerCase() };
      return { data, info: { ...names, glyphs: font.numGlyphs, characters: font.characterSet.length }, payload };
    } catch (error) {
      const cause =
        error instanceof TypeError || error instanceof RangeError ? "it is damaged or ends early" : messageOf(error);
      throw new Error(`This is not a readable font: ${cause}.`);
    }
  },
};
