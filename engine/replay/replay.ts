import type { AssetRef } from "../core/assets.ts";
import type { RecordedEvent } from "../core/outside.ts";
import { FileError } from "../core/problem.ts";
import { isAssetRef } from "../core/values.ts";
import { parseVersioned } from "../document/version.ts";

/** A `.replay` file: all that it takes to repeat a run. */
export interface Replay {
  /** The start scene, if missing. */
  scene?: AssetRef;
  seed: number;
  /** How long it is. */
  ticks: number;
  events: RecordedEvent[];
  /** The state's checksum after each tick, from tick 1. */
  checksums?: string[];
}

/** Stands among the `checksums` for a tick that has none. */
export const UNCHECKED = "-";

/** The types of what follows the kind of each device's event. Those with a question mark may be left out. */
const DETAILS = new Map([
  ["key", "string boolean"],
  ["pointer", "number number number number? number?"],
  ["button", "number string boolean"],
  ["wheel", "number"],
  ["pad", "number string number"],
  ["lock", "boolean"],
  ["view", "number number number?"],
  ["text", "string number number"],
]);

function refuseWrongDetails(path: string, { tick, event: [kind, ...details] }: RecordedEvent): void {
  const types = DETAILS.get(kind)?.split(" ") ?? [];
  if (types.every((type, at) => (at < details.length ? type.startsWith(typeof details[at]) : type.endsWith("?"))))
    return;
  throw new FileError(path, `The "${kind}" event of tick ${tick} must be ["${kind}", ${types.join(", ")}].`);
}

export function parseReplay(path: string, text: string): Replay {
  const { scene, seed = 1, ticks, events = [], checksums = "" } = parseVersioned(path, text);
  const isTick = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;
  if (scene !== undefined && !isAssetRef(scene)) throw new FileError(path, '"scene" must be { "asset": … }.');
  if (typeof seed !== "number") throw new FileError(path, '"seed" must be a number.');
  if (ticks !== undefined && !isTick(ticks)) throw new FileError(path, '"ticks" must be a whole number.');
  if (!Array.isArray(events) || !events.every((item) => isTick(item?.tick) && Array.isArray(item.event))) {
    throw new FileError(path, '"events" must be a list such as [{ "tick": 1, "event": ["key", "Space", true] }].');
  }
  for (const recorded of events) refuseWrongDetails(path, recorded);
  const sums = typeof checksums === "string" ? (checksums.match(/\S+/g) ?? []) : undefined;
  if (!sums?.every((sum) => sum === UNCHECKED || /^[\da-f]{8}$/.test(sum))) {
    throw new FileError(path, '"checksums" must be one text, with eight hexadecimal digits or "-" for each tick.');
  }
  const length = ticks ?? events.reduce((last, { tick }) => Math.max(last, tick), sums.length);
  return { scene, seed, ticks: length, events, checksums: sums };
}

/** An event to a line, so that people can read it and diffs stay small. */
export function printReplay({ scene, seed, ticks, events, checksums }: Replay): string {
  const members = Object.entries({ version: 1, scene, seed, ticks }).flatMap(([name, value]) =>
    value === undefined ? [] : `"${name}": ${JSON.stringify(value)}`,
  );
  members.push(`"events": [${events.map((event) => `\n    ${JSON.stringify(event)}`).join(",")}\n  ]`);
  if (checksums?.length) members.push(`"checksums": "${checksums.join(" ")}"`);
  return `{\n  ${members.join(",\n  ")}\n}\n`;
}
