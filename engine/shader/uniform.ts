import { type Field, field } from "../core/field.ts";

/** A value that a material can set. */
export interface Uniform {
  /** A struct's member is `fog.density`. */
  name: string;
  /** The GLSL type, of one element in the case of an array. */
  type: string;
  length?: number;
  /** As a material stores it. */
  default: unknown;
  range?: { min: number; max: number; step?: number };
  /** Stored in sRGB as `#rrggbb`; the shader gets it in linear light. */
  color?: boolean;
  /** What a sampler reads while it has no texture. White, if missing. */
  blank?: "black" | "normal";
  hidden?: boolean;
  help?: string;
}

/** How many numbers one value of a GLSL type holds. */
export function sizeOf(type: string): number {
  const [, kind, columns, rows = columns] = /(vec|mat)(\d)(?:x(\d))?$/.exec(type) ?? [];
  return kind === "mat" ? Number(columns) * Number(rows) : Number(columns ?? 1);
}

/** The field that edits and checks a uniform. */
export function uniformField(uniform: Uniform): Field {
  const { type, length, range, help, hidden } = uniform;
  const size = sizeOf(type);
  const numbers = { ...range, integer: /^(u?int|[iub]vec)/.test(type) };
  const single = (): Field => {
    if (type.startsWith("sampler")) return field.asset("image");
    if (uniform.color) return field.color({ alpha: size === 4 });
    if (type === "bool") return field.boolean();
    if (size === 1) return field.number(numbers);
    if (type.startsWith("mat")) return field.list(field.number());
    return [field.vec2, field.vec3, field.vec4][size - 2](numbers);
  };
  return { ...(length ? field.list(single()) : single()), default: uniform.default, help, hidden } as Field;
}
