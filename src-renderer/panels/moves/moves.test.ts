import { expect, test } from "vitest";
import { compileFighter } from "../../../engine/fighting/definition.ts";
import { measureMove } from "../../../engine/fighting/frame-data.ts";
import { moveEdges } from "./box-drags.ts";
import { followRename, removeMove, renameMove, setField } from "./fighter-edits.ts";
import { momentAt, rehearse } from "./rehearsal.ts";
import { phasesOf, retimed } from "./tracks.ts";

const hitbox = { type: "hitbox", from: 4, to: 6, minX: 300, maxX: 900, minY: 1200, maxY: 1400 };
const jab = { frames: 14, boxes: [hitbox], attack: { damage: 30, hitstop: 5 } };
const base = { moves: { jab, kick: { next: "jab", cancels: [{ into: ["jab", "special"] }] } } };

function compile(moves, name) {
  const definition = compileFighter({ moves });
  return [definition, definition.moves.get(name)];
}

test("a file keeps only what differs from its base", () => {
  const own = setField({ own: {}, base }, ["moves", "jab", "attack"], "damage", 40);
  expect(own).toEqual({ moves: { jab: { attack: { damage: 40 } } } });
  expect(setField({ own, base }, ["moves", "jab", "attack"], "damage", 30)).toEqual({});
  expect(setField({ own: {}, base }, ["moves", "jab"], "frames", 20)).toEqual({ moves: { jab: { frames: 20 } } });
});

test("a move whose last field goes back to its default is still there", () => {
  const own = { moves: { taunt: { frames: 9 } } };
  expect(setField({ own, base }, ["moves", "taunt"], "frames", 20)).toEqual({ moves: { taunt: {} } });
});

test("renaming writes down a sprite clip only if a sheet has one of the old name", () => {
  const own = { moves: { move: {} } };
  expect(renameMove({ own, base }, "move", "sweep", ["sweep"])).toEqual({ moves: { sweep: {} } });
});

test("deleting an inherited move hides it", () => {
  expect(removeMove({ own: {}, base }, "jab")).toEqual({ moves: { jab: null } });
  expect(removeMove({ own: base, base: {} }, "jab")).toEqual({ moves: { kick: base.moves.kick } });
});

test("a renamed move keeps its look and everything that named it", () => {
  const kick = { next: "poke", cancels: [{ into: ["poke", "special"] }] };
  const poke = { ...jab, spriteClip: "jab" };
  expect(renameMove({ own: base, base: {} }, "jab", "poke", ["jab"])).toEqual({ moves: { poke, kick } });
  expect(renameMove({ own: {}, base }, "jab", "poke", ["jab"])).toEqual({ moves: { jab: null, poke, kick } });
  expect(followRename({ moves: { jab: null, grab: { attack: { followUp: "jab" } } } }, "jab", "poke")).toEqual({
    moves: { poke: null, grab: { attack: { followUp: "poke" } } },
  });
});

test("an edge that passes the opposite one turns the box over", () => {
  const box = { minX: 0, maxX: 100, minY: 0, maxY: 100 };
  expect(moveEdges(box, ["maxX"], -300, 50)).toEqual({ ...box, minX: -200, maxX: 0 });
  expect(moveEdges(box, ["maxX"], -100, 0).maxX).toBeGreaterThan(0);
});

test("the timeline's phases are those that the simulation measures", () => {
  const [definition, move] = compile({ jab: { ...jab, boxes: [hitbox, { ...hitbox, from: 9, to: 10 }] } }, "jab");
  expect(phasesOf(move).map(({ name, from, to }) => `${name} ${from}-${to}`)).toEqual([
    "startup 1-3",
    "active 4-6",
    "gap 7-8",
    "active 9-10",
    "recovery 11-14",
  ]);
  expect(measureMove(definition, move)).toMatchObject({ startup: 4, active: 7, recovery: 4 });
  expect(retimed(move, "boxes", { from: 2 }, { from: 5, to: 14 })).toEqual({ from: 5 });
});

test.each([
  ["stands", 1100, { result: "hit", frame: 4 }],
  ["blocks", 1100, { result: "block", frame: 4 }],
  ["crouches", 1100, undefined],
  ["stands", 1300, undefined],
])("a jab at a dummy that %s at %i mm", (mode, distance, contact) => {
  const { moments, contact: met } = rehearse(...compile({ jab }, "jab"), { mode, distance });
  expect(met).toEqual(contact);
  const frozen = moments.filter(({ isFrozen }) => isFrozen).map(({ fighter }) => fighter.frame);
  expect(frozen).toEqual(contact ? [4, 4, 4, 4, 4] : []);
});

test("every frame can be shown, even of a move that lands early or never ends", () => {
  for (const own of [
    { frames: 200, states: ["airborne"] },
    { frames: 200, next: "spin" },
  ]) {
    const [definition, move] = compile({ spin: own }, "spin");
    const rehearsal = rehearse(definition, move, { mode: "none", distance: 0 });
    expect(momentAt(rehearsal, move, 200).fighter).toMatchObject({ move, frame: 200 });
  }
});
