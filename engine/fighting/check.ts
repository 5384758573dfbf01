import { isEqual } from "../core/equal.ts";
import { messageOf } from "../core/problem.ts";
import { isPlain, type Plain } from "../core/values.ts";
import { checkValues, type Report } from "../document/check.ts";
import type { JsonPath } from "../document/json.ts";
import { compileFighter, type FighterDefinition, type Move } from "./definition.ts";
import { MOVE_KINDS, moveFields } from "./move-fields.ts";
import { parseCommand } from "./notation.ts";

/** Of two moves that answer the same input alike, the earlier always starts, unless something can hold it back. */
function eclipses(earlier: Move, move: Move): boolean {
  const [one, other] = [earlier.command, move.command];
  if (!one || !other || !isEqual(one.steps, other.steps)) return false;
  const takesButtons = one.isAny ? (other.buttons & ~one.buttons) === 0 && other.buttons > 0 : isEqual(one, other);
  const isAlwaysReady = earlier.cost <= move.cost && earlier.projectiles.length === 0;
  return takesButtons && isAlwaysReady && move.states.every((state) => earlier.states.includes(state));
}

/** The move that starts whenever this one's input is entered. A cancel that names only this one still reaches it. */
function rivalOf(move: Move, { moves, commands }: FighterDefinition): Move | undefined {
  const isNamed = [...moves.values()].some(({ cancels }) => cancels.some(({ into }) => into.includes(move.name)));
  return isNamed ? undefined : commands.slice(0, commands.indexOf(move)).find((other) => eclipses(other, move));
}

function checkMove(move: Move, own: Plain, definition: FighterDefinition, report: Report): void {
  const { moves } = definition;
  // What it inherits is reported in the file that says it.
  const fault = (severity: "error" | "warning", at: JsonPath, message: string): void => {
    if (Object.hasOwn(own, at[0])) report(severity, ["moves", move.name, ...at], `In "${move.name}": ${message}`);
  };
  const needMove = (at: JsonPath, name: string): void => {
    if (name !== "" && !moves.has(name)) fault("warning", at, `there is no move "${name}".`);
  };
  try {
    parseCommand(move.input);
  } catch (error) {
    fault("error", ["input"], messageOf(error));
  }
  const rival = rivalOf(move, definition);
  if (rival) fault("warning", ["input"], `"${rival.name}" takes the same input first. Change one of the inputs.`);
  needMove(["next"], move.next);
  needMove(["attack", "followUp"], move.attack.followUp);
  for (const [at, shot] of move.projectiles.entries()) {
    if (shot.move === "") fault("warning", ["projectiles", at], "a projectile names no move, so nothing is fired.");
    needMove(["projectiles", at], shot.move);
  }
  for (const [at, { into }] of move.cancels.entries()) {
    for (const name of into) if (!MOVE_KINDS.some((kind) => kind === name)) needMove(["cancels", at], name);
  }
  for (const [at, { minX, maxX, minY, maxY, from, to }] of move.boxes.entries()) {
    if (minX >= maxX || minY >= maxY) fault("warning", ["boxes", at], "a box has no area, so it meets nothing.");
    const last = Math.min(to || Infinity, move.isState ? Infinity : move.frames);
    if (from > last) fault("warning", ["boxes", at], `a box starts on frame ${from}, after it or the move ends.`);
  }
}

/** Checks a file's own moves. `whole` is the file with its bases flattened in. */
export function checkMoves(file: Plain, whole: Plain, report: Report): void {
  if (file.moves === undefined) return;
  if (!isPlain(file.moves)) {
    report("error", ["moves"], '"moves" must be an object that maps names to moves.');
    return;
  }
  const definition = compileFighter(whole);
  for (const [name, own] of Object.entries(file.moves)) {
    if (own === null) continue;
    if (!isPlain(own)) report("error", ["moves", name], `"${name}" must be an object, or null to remove the base's.`);
    else {
      checkValues(moveFields, own, ["moves", name], report);
      checkMove(definition.moves.get(name) as Move, own, definition, report);
    }
  }
}
