import { formatColor, linearToSrgb, parseColor } from "../core/color.ts";
import { clamp } from "../core/scalar.ts";
import { isColor } from "../core/values.ts";
import { scalarOf, sizeOf, type Uniform } from "./uniform.ts";

/** Each hint as it is written, and what it does. */
export const HINTS = {
  range: { form: "@range(min, max, step)", help: "Makes it a slider. The step is optional." },
  default: { form: "@default(value)", help: "Numbers, true or false, #rrggbb, a choice, or white, black or normal." },
  color: { form: "@color", help: "A vec3 or vec4 gets a colour picker, and arrives in linear light." },
  enum: { form: "@enum(First, Second)", help: "A number is chosen by name, from 0 on or as in (Low = 1, High = 4)." },
  group: { form: "@group(Name)", help: "Puts its control under a heading." },
  hidden: { form: "@hidden", help: "Gives it no control. Scripts and files can still set it." },
  raw: { form: "@raw", help: "A sampler reads the image's numbers as stored, with no conversion from sRGB." },
} as const;

const HINT = /(?<!\S)@(\w+)(?:\(((?:[^()]|\([^()]*\))*)\))?/g;

/** Takes them bare or in a constructor, with or without GLSL's suffixes. */
function numbersIn(text: string): number[] | undefined {
  const parts = text.replace(/^\w+(?:\[\d*\])?\((.*)\)$/, "$1").split(",");
  const read = (part: string): number =>
    ({ true: 1, false: 0, "": Number.NaN })[part] ?? Number(part.startsWith("0x") ? part : part.replace(/[fu]$/i, ""));
  const numbers = parts.map((part) => read(part.trim()));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

/** One value, from one number for all its parts or one for each. */
function fromNumbers({ type, color }: Uniform, given: readonly number[]): unknown {
  const [size, scalar, rows] = [sizeOf(type), scalarOf(type), Number(type.at(-1))];
  const suits = (number: number): boolean =>
    scalar === "float" || (Number.isInteger(number) && (scalar === "int" || number >= 0));
  if ((given.length !== 1 && given.length !== size) || !given.every(suits)) return undefined;
  const isOffDiagonal = (at: number): boolean => type.startsWith("mat") && at % rows !== Math.floor(at / rows);
  const all = Array.from({ length: size }, (_, at) => given[at] ?? (isOffDiagonal(at) ? 0 : given[0]));
  if (color) return formatColor(all.map((channel, at) => (at < 3 ? linearToSrgb(channel) : channel)));
  const values = scalar === "bool" ? all.map(Boolean) : all;
  return size === 1 ? values[0] : values;
}

function elementOf(uniform: Uniform, text: string): unknown {
  const { type, color, options } = uniform;
  if (type.startsWith("sampler")) return /^(white|black|normal)$/.test(text) ? null : undefined;
  if (color && isColor(text)) return formatColor(parseColor(text).slice(0, sizeOf(type)));
  if (options) return options.find(({ label, value }) => label === text || value === Number(text))?.value;
  return fromNumbers(uniform, numbersIn(text) ?? []);
}

/** Undefined if `text` does not suit the uniform. An array takes one value for all its elements, or one for each. */
function defaultOf(uniform: Uniform, text: string): unknown {
  const { length } = uniform;
  const one = elementOf(uniform, text);
  if (!length) return one;
  const parts = text.replace(/^\w+\[\d*\]\((.*)\)$/, "$1").split(/,(?![^(]*\))/);
  const all = one === undefined ? parts.map((part) => elementOf(uniform, part.trim())) : Array(length).fill(one);
  return all.length === length && !all.includes(undefined) ? all : undefined;
}

/** Zero, white, the identity, or the nearest to zero that is allowed. */
function plainDefault({ type, color, options, range }: Uniform): string {
  if (type.startsWith("sampler")) return "white";
  if (color || type.startsWith("mat")) return "1";
  return String(options?.[0].value ?? clamp(0, range?.min ?? 0, range?.max ?? 0));
}

function optionsIn(text: string): Uniform["options"] {
  let next = 0;
  const options = text.split(",").map((part) => {
    const [label, given] = part.split(/[=:]/).map((side) => side.trim().replace(/^"(.*)"$/, "$1"));
    const value = given === undefined ? next : Number(given || Number.NaN);
    next = value + 1;
    return { label, value };
  });
  const isDistinct = new Set(options.map(({ value }) => value)).size === options.length;
  return isDistinct && options.every(({ label, value }) => label && Number.isFinite(value)) ? options : undefined;
}

/** Returns what is wrong with the hint, if it was not applied. */
function applyHint(uniform: Uniform, name: string, argument: string): string | undefined {
  const { type } = uniform;
  const scalar = scalarOf(type);
  const isNumeric = scalar !== "bool" && !type.startsWith("sampler");
  const suits = (number: number): boolean => scalar === "float" || Number.isInteger(number);
  const unsuited = `@${name} does not suit ${uniform.name}, which is a ${type}.`;
  if (!Object.hasOwn(HINTS, name)) return `There is no hint @${name}. There are @${Object.keys(HINTS).join(", @")}.`;
  const malformed = `Write ${HINTS[name as keyof typeof HINTS].form}.`;
  if (name === "hidden") uniform.hidden = true;
  else if (name === "color") {
    if (!/^vec[34]$/.test(type)) return unsuited;
    uniform.color = true;
  } else if (name === "raw") {
    if (!type.startsWith("sampler")) return unsuited;
    uniform.raw = true;
  } else if (name === "group") {
    if (!argument) return malformed;
    uniform.group = argument.replace(/^"(.*)"$/, "$1");
  } else if (name === "range") {
    const [min, max, step, extra] = numbersIn(argument) ?? [];
    if (!isNumeric) return unsuited;
    if (!(min < max) || step <= 0 || extra !== undefined) return malformed;
    if (!suits(min) || !suits(max) || (scalar === "uint" && min < 0)) return unsuited;
    uniform.range = { min, max, ...(step && { step }) };
  } else if (name === "enum") {
    const options = optionsIn(argument);
    if (!options) return malformed;
    if (!isNumeric || sizeOf(type) > 1 || !options.every(({ value }) => suits(value))) return unsuited;
    uniform.options = options;
  }
  return undefined;
}

/** Describes a uniform from the comment on its line. A hint that makes no sense goes to `warn` and is left out. */
export function describeUniform(
  declared: Omit<Uniform, "default">,
  comment: string,
  warn: (message: string) => void,
): Uniform {
  const hints = new Map(Array.from(comment.matchAll(HINT), ([, name, argument = ""]) => [name, argument.trim()]));
  const help = comment.replace(HINT, "").replace(/\s+/g, " ").trim();
  const uniform: Uniform = { ...declared, default: null, ...(help && { help }) };
  const given = hints.get("default");
  if (given?.startsWith("#") && /^vec[34]$/.test(uniform.type)) uniform.color = true;
  for (const [name, argument] of hints) {
    const fault = applyHint(uniform, name, argument);
    if (fault) warn(fault);
  }
  const value = given === undefined ? undefined : defaultOf(uniform, given);
  const { range } = uniform;
  if (given !== undefined && value === undefined) warn(`@default(${given}) does not suit ${uniform.name}.`);
  else if (given === "black" || given === "normal") uniform.blank = given;
  else if (
    range &&
    [value].flat(2).some((part) => typeof part === "number" && (part < range.min || part > range.max))
  ) {
    warn(`@default(${given}) is outside its @range.`);
  }
  if (uniform.blank === "normal") uniform.raw = true;
  uniform.default = value === undefined ? defaultOf(uniform, plainDefault(uniform)) : value;
  return uniform;
}
