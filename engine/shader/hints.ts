import { formatColor, linearToSrgb, parseColor } from "../core/color.ts";
import { isColor } from "../core/values.ts";
import { sizeOf, type Uniform } from "./uniform.ts";

function numbersIn(text: string): number[] | undefined {
  const numbers = text.split(",").map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  return numbers.every(Number.isFinite) ? numbers : undefined;
}

/** Undefined if `text` does not suit the uniform. Without a text it gives zero, white or the identity. */
function defaultOf({ type, color }: Uniform, text: string | undefined): unknown {
  const size = sizeOf(type);
  if (type.startsWith("sampler")) return text === undefined || /^(white|black|normal)$/.test(text) ? null : undefined;
  if (type === "bool") return { true: true, false: false }[text ?? "false"];
  if (color && isColor(text)) return formatColor(parseColor(text).slice(0, size));
  const given = numbersIn(text ?? (color || type.startsWith("mat") ? "1" : "0"));
  if (!given || (given.length !== 1 && given.length !== size)) return undefined;
  const rows = Number(type.at(-1));
  const isOffDiagonal = (at: number): boolean => type.startsWith("mat") && at % rows !== Math.floor(at / rows);
  const all = Array.from({ length: size }, (_, at) =>
    given.length > 1 ? given[at] : isOffDiagonal(at) ? 0 : given[0],
  );
  if (color) return formatColor(all.map((channel, at) => (at < 3 ? linearToSrgb(channel) : channel)));
  return size === 1 ? all[0] : all;
}

/** Describes a uniform from the comment on its line. A hint that makes no sense goes to `warn` and is left out. */
export function describeUniform(
  declared: Pick<Uniform, "name" | "type" | "length">,
  comment: string,
  warn: (message: string) => void,
): Uniform {
  const hints = new Map<string, string>();
  const help = comment
    .replace(/(?<!\S)@(\w+)(?:\(([^)]*)\))?/g, (_whole, name: string, argument = "") => {
      hints.set(name, argument.trim());
      return "";
    })
    .trim();
  const uniform: Uniform = { ...declared, default: null, ...(help && { help }) };
  const given = hints.get("default");
  if (hints.has("color") || isColor(given)) {
    if (/^vec[34]$/.test(uniform.type)) uniform.color = true;
    else warn(`Only a vec3 or vec4 can be a colour, and ${uniform.name} is a ${uniform.type}.`);
  }
  for (const [name, argument] of hints) {
    if (name === "hidden") uniform.hidden = true;
    else if (name === "range") {
      const [min, max, step] = numbersIn(argument) ?? [];
      if (min < max) uniform.range = { min, max, step };
      else warn("Write @range(min, max) or @range(min, max, step).");
    } else if (name !== "color" && name !== "default") warn(`There is no hint @${name}.`);
  }
  let value = defaultOf(uniform, given);
  if (value === undefined) {
    warn(`@default(${given}) does not suit a ${uniform.type}.`);
    value = defaultOf(uniform, undefined);
  } else if (given === "black" || given === "normal") uniform.blank = given;
  uniform.default = uniform.length ? Array.from({ length: uniform.length }, () => value) : value;
  return uniform;
}
