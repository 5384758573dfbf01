/** Kana, Han and full-width forms, which break between any two characters. */
const SQUARE = "\\u2e80-\\u9fff\\uf900-\\ufaff\\uff00-\\uffef";
/** What may not begin a line. */
const CLOSING = "、。，．！？：；）」』】〉》ー々ゃゅょっャュョッ";
/** A word, with the spaces or the hyphen after it. A no-break space is part of the word. */
const WORD = new RegExp(`(?:[${SQUARE}]|[^ \\t\\u200b\\-${SQUARE}]*-*)[${CLOSING}]*[ \\t\\u200b]*`, "g");
/** A character with its marks, and with any that a joiner ties to it. */
const CLUSTER = /\p{RI}{2}|.(?:[\p{M}\p{Emoji_Modifier}]|\u200d.)*/gu;

/** Breaks text at its line ends, and between words where it would pass `width`. A longer word is cut. */
export function wrapText(text: string, width: number, measure: (line: string) => number): string[] {
  const lines: string[] = [];
  // The slack keeps a box that was sized to its text from wrapping it over a rounding error.
  const fits = (line: string): boolean => measure(line.trimEnd()) <= width + 0.01;
  for (const paragraph of text.includes("\n") ? text.split(/\r?\n/) : [text]) {
    if (width === Infinity || fits(paragraph)) {
      lines.push(paragraph);
      continue;
    }
    let line = "";
    for (const word of paragraph.match(WORD) ?? []) {
      for (const piece of fits(word) ? [word] : (word.match(CLUSTER) ?? [])) {
        if (line && !fits(line + piece)) {
          lines.push(line.trimEnd());
          line = "";
        }
        line += piece;
      }
    }
    lines.push(line.trimEnd());
  }
  return lines;
}
