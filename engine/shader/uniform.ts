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
  /** A sampler that reads an image's numbers as they are stored, with no conversion from sRGB. */
  raw?: boolean;
  /** A number that is chosen by name. */
  options?: { label: string; value: number }[];
  group?: string;
  hidden?: boolean;
  help?: string;
}

/** How many numbers one value of a GLSL type holds. */
export function sizeOf(type: string): number {
  const [, kind, columns, rows = columns] = /(vec|mat)(\d)(?:x(\d))?$/.exec(type) ?? [];
  return kind === "mat" ? Number(columns) * Number(rows) : Number(columns ?? 1);
}

/** The types that a material can set. */
export const VALUE_TYPE = /^(?:bool|u?int|float|[biu]?vec[2-4]|mat[2-4](?:x[2-4])?|sampler2D|samplerCube)$/;

/** What the numbers of a type are. */
export function scalarOf(type: string): "bool" | "int" | "uint" | "float" {
  return ({ b: "bool", i: "int", u: "uint" } as const)[type[0]] ?? "float";
}
