import { messageOf } from "../../../../engine/core/problem.ts";

const LIMITS = {
  nodes: 200_000,
  "levels of nesting": 512,
  "vertices in one mesh": 30_000_000,
  "bones in one skin": 4096,
  "corners in one face": 100_000,
  /** Morphs times vertices. Shaders address them with a float, which is exact up to twice this. */
  "morphed vertices in one mesh": 8_000_000,
  "animation keys": 50_000_000,
  "bytes of unpacked data": 2_000_000_000,
};

/** Call before the work that grows with `count`. */
export function refuseBeyond(what: keyof typeof LIMITS, count: number): void {
  if (!(count <= LIMITS[what])) {
    throw new Error(`The model has more than ${LIMITS[what].toLocaleString("en")} ${what}, which is the limit.`);
  }
}

export function damaged(cause: string): Error {
  return new Error(`The file is damaged: ${cause}. Export it again.`);
}

/** For what a parser threw. One that trusted the file says only where its own code tripped, which helps nobody. */
export function damagedFor(error: unknown): Error {
  const said = messageOf(error).split("\n")[0].replace(/\.$/, "");
  return damaged(error instanceof TypeError ? "something that it refers to is missing, or has the wrong form" : said);
}

export function cutShort(): Error {
  return new Error("The file is cut short. Copy or export it again.");
}
