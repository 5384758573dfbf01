// Rewrites a program so that it draws one of its variables.

import { type Additions, type LinkedStages, link } from "./link.ts";
import { Outline, type Place } from "./outline.ts";
import type { ReadShader } from "./source.ts";
import { type ProgramObjects, STAGES, type StageName, stageLines } from "./stage.ts";
import { after, endOf, statementAt } from "./tokens.ts";
import { sizeOf, type Uniform } from "./uniform.ts";

export interface Probe {
  /** The expression, as it is written. */
  text: string;
  type: string;
  stages: LinkedStages;
}

/** What a probing program draws: the value as a colour, its numbers as they are, or `REACHED` where it has any. */
export const PROBE_MODES = { color: 0, numbers: 1, reach: 2 } as const;
export const PROBE_MODE: Uniform = { name: "dioramaProbeMode", type: "int", default: 0, hidden: true };
export const REACHED = -4096;

type Insertion = [offset: number, text: string];

/** Where `capture` must go to see a token's value: just after the statement that holds it, where that is possible. */
function insertionsFor({ tokens, symbols }: Outline, at: number, declaredAt: number, capture: string): Insertion[] {
  let top = at;
  while (tokens[top].within !== undefined) top = tokens[top].within as number;
  const before = (start: number): Insertion[] => [
    [tokens[start].start, `{ ${capture} `],
    [tokens[endOf(tokens, start)].end, " }"],
  ];
  if (tokens[top].text === "(" && tokens[after(tokens, top)]?.text === "{") {
    return [[tokens[after(tokens, top)].end, capture]];
  }
  if (tokens[top].text !== "{") return [];
  for (let start = top; ; ) {
    const { inner, last } = statementAt(tokens, start);
    const next = inner.find((first) => first <= at && at <= endOf(tokens, first));
    const isInside = (offset: number): boolean => tokens[start].start <= offset && offset < tokens[last].end;
    if (next !== undefined) start = next;
    else if (inner.length > 0) return before(isInside(declaredAt) ? inner[0] : start);
    else if (tokens[start].text === "return") return before(start);
    else if (symbols.some(({ offset }) => isInside(offset))) return [[tokens[last].end, capture]];
    else
      return [
        [tokens[start].start, "{ "],
        [tokens[last].end, `${capture} }`],
      ];
  }
}

function additionsFor(stage: StageName, size: number, tail: string): Additions {
  // One number is grey, or red below zero. Stripes show where the code never got to the line.
  const shown = size > 1 ? "value.xyz" : "value.x < 0.0 ? vec3(-value.x, 0, 0) : value.xxx";
  const show = `uniform int ${PROBE_MODE.name};
vec4 dioramaProbeColor() {
  vec4 value = dioramaProbed;
  if (${PROBE_MODE.name} == ${PROBE_MODES.numbers}) return value;
  if (${PROBE_MODE.name} == ${PROBE_MODES.reach}) return vec4(dioramaReached > 0.5 ? ${REACHED} : 0);
  if (dioramaReached <= 0.5) return vec4(vec3(mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 4.0 ? 0.16 : 0.22), 1);
  return any(isnan(value)) || any(isinf(value)) ? vec4(1, 0, 1, 1) : dioramaEncode(vec4(${shown}, 1));
}\n`;
  const globals = "vec4 dioramaProbed = vec4(0); float dioramaReached = 0.0;\n";
  const color = "dioramaProbeColor()";
  if (stage === "fragment") return { fragmentHead: globals + show, fragmentTail: tail, color };
  return {
    vertexHead: `${globals}out vec4 dioramaValue; out float dioramaHasValue;\n`,
    vertexTail: `${tail} dioramaValue = dioramaProbed; dioramaHasValue = dioramaReached;`,
    fragmentHead: `${globals}in vec4 dioramaValue; in float dioramaHasValue;${show}`,
    fragmentTail: "dioramaProbed = dioramaValue; dioramaReached = dioramaHasValue;",
    color,
  };
}

/** Undefined unless there is a scalar or vector variable at the place. Throws as `link` does. */
export function probeAt(objects: ProgramObjects, read: ReadShader, place: Place): Probe | undefined {
  for (const stage of STAGES.toReversed()) {
    const outline = new Outline(stageLines(objects, stage, read));
    const { tokens } = outline;
    const offset = outline.offsetOf(place);
    if (offset === undefined) continue;
    const at = outline.nameAt(offset);
    const named = outline.expressionTo(at);
    const isDeclaration = named?.symbol?.offset === tokens[at]?.start;
    const hasSubscript = tokens[at + 1]?.text === "[" && !isDeclaration;
    const expression = hasSubscript ? outline.expressionTo(after(tokens, at + 1) - 1) : named;
    const root = expression && outline.expressionTo(expression.first)?.symbol;
    if (!root || !/^(variable|parameter)$/.test(root.kind)) return undefined;
    const { first, last, type, isArray } = expression;
    if (isArray || !/^(bool|u?int|float|[biu]?vec\d)$/.test(type)) return undefined;

    const text = outline.code.slice(tokens[first].start, tokens[last].end).replace(/\s+/g, " ");
    const size = sizeOf(type);
    const capture = ` dioramaProbed = vec4(${text}${", 0".repeat(4 - size)}); dioramaReached = 1.0;`;
    const insertions = insertionsFor(outline, at, root.offset, capture);
    const lines = (read(place.path) ?? "").split(/\r\n?|\n/);
    for (const [where, inserted] of insertions.reverse()) {
      const { line, column } = outline.placeOf(where);
      lines[line - 1] = lines[line - 1].slice(0, column - 1) + inserted + lines[line - 1].slice(column - 1);
    }
    const readProbed: ReadShader = (path) => (path === place.path ? lines.join("\n") : read(path));
    const additions = additionsFor(stage, size, insertions.length > 0 ? "" : capture);
    return { text, type, stages: link(objects, readProbed, additions) };
  }
  return undefined;
}
