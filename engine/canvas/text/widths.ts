// Browsers measure text differently, and a game with no screen cannot ask one. So the simulation adds up characters'
// widths from tables: a font's own, which its importer writes, or else those that Arial and its equals share.

/** The `data` of a font's entry. */
export interface FontInfo {
  family: string | null;
  style: string | null;
  /** From `encodeWidths`. */
  widths: string;
}

const FIRST = 32;
/** Latin, Greek and Cyrillic. */
const END = 0x530;
const ZERO = 35;
const STEPS_PER_EM = 72;
const MISSING = " ";

const REGULAR = "77=KKcS1;;?M7;77KKKKKKKKKK77MMMKlSSWWSO[W7GSK_W[S[WSOWSgSSO777EK;KKGKK7KK33G3_KKKK;G7KGWGGG;6;M";
const BOLD = "7;EKKcW4;;?M7;77KKKKKKKKKK;;MMMOiWWWWSO[W7KWO_W[S[WSOWSgSSO;7;MK;KOKOK;OO77K7cOOOO?K;OK[KKG?7?M";

/** One character for each code point's width. `emsOf` gives nothing for those that the font lacks. */
export function encodeWidths(emsOf: (code: number) => number | undefined): string {
  return Array.from({ length: END - FIRST }, (_, at) => {
    const ems = emsOf(FIRST + at);
    return ems === undefined ? MISSING : String.fromCharCode(ZERO + Math.ceil(ems * STEPS_PER_EM));
  })
    .join("")
    .trimEnd();
}

function guess(code: number): number {
  const isMarkOrJoiner = (code >= 0x300 && code < 0x370) || (code >= 0x200b && code < 0x2010) || code >> 4 === 0xfe0;
  if (isMarkOrJoiner) return 0;
  // From here on nearly all are square: East Asian scripts and emoji.
  return code >= 0x2600 ? 1 : 0.6;
}

/** The width of a line in ems, the same on every machine. */
export function tableWidth(line: string, font: FontInfo | undefined, bold: boolean): number {
  let ems = 0;
  for (let at = 0; at < line.length; at++) {
    const code = line.codePointAt(at) as number;
    if (code > 0xffff) at++;
    let steps = font ? font.widths.charCodeAt(code - FIRST) - ZERO : -1;
    if (!(steps >= 0)) steps = (bold ? BOLD : REGULAR).charCodeAt(code - FIRST) - ZERO;
    ems += steps >= 0 ? steps / STEPS_PER_EM : guess(code);
  }
  return ems;
}
