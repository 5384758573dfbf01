import { expect, test } from "vitest";
import { makeFight } from "../../test-support/fights.mjs";
import { Script } from "../script/script.ts";
import { colbox, fighterOf, hitbox, hurtbox } from "./index.ts";

test.each([
  [colbox, [0, 100, 0, 500], [-100, 100, 0, 500]],
  [colbox, [100, 500], [-100, 100, 0, 500]],
  [colbox, [100, 200, 500], [-100, 100, 200, 700]],
  [hurtbox, [50, 100, 20, 500], [-50, 150, 20, 520]],
  [hitbox, [0, 100, 0, 500], [0, 100, 0, 500]],
  [hitbox, [100, 500], [0, 100, 0, 500]],
  [hitbox, [100, 200, 500], [0, 100, 200, 700]],
  [hitbox, [50, 100, 20, 500], [50, 150, 20, 520]],
])("%o of %j spans %j", (make, numbers, [minX, maxX, minY, maxY]) => {
  expect(make(...numbers)).toStrictEqual({ minX, maxX, minY, maxY });
});

test("two more numbers give a depth, and numbers that make no box are refused", () => {
  expect(hitbox(50, 100, 20, 500, 30, 10)).toEqual({ minX: 50, maxX: 150, minY: 20, maxY: 520, minZ: 20, maxZ: 40 });
  expect(colbox(100, 200, 500, 0, 5)).toEqual({ minX: -100, maxX: 100, minY: 200, maxY: 700, minZ: -5, maxZ: 5 });
  expect(() => hitbox(100)).toThrow("hitbox takes 2 to 6 numbers");
  expect(() => hurtbox(Number.NaN, 5)).toThrow("but got (NaN, 5)");
  expect(() => colbox(-1, 5)).toThrow("negative size");
});

/** Whether a script's hitbox reaches another's hurtbox, a metre away. */
function reaches(attack, body, gap = 1000) {
  const giving = (list, box) =>
    class extends Script() {
      update() {
        fighterOf(this)[list] = [box];
      }
    };
  return makeFight({ gap, scripts: [giving("hitboxes", attack), giving("hurtboxes", body)] }).two.health < 1000;
}

test.each([1000, -1000])("boxes mirror with facing, and touching edges miss (gap %i)", (gap) => {
  const leaning = hurtbox(50, 100, 0, 500);
  expect(reaches(hitbox(850, 500), leaning, gap)).toBe(false);
  expect(reaches(hitbox(851, 500), leaning, gap)).toBe(true);
  expect(reaches(hitbox(900, 500, 100), leaning, gap)).toBe(false);
  expect(reaches(hitbox(900, 499, 100), leaning, gap)).toBe(true);
});

test("a 2D box meets a 3D one at any depth, and two 3D ones must share some", () => {
  const deep = hurtbox(0, 100, 0, 500, 5000, 100);
  expect(reaches(hitbox(1000, 500), deep)).toBe(true);
  expect(reaches(hitbox(0, 1000, 0, 500, 4800, 100), deep)).toBe(false);
  expect(reaches(hitbox(0, 1000, 0, 500, 4801, 100), deep)).toBe(true);
});

test("a script resizes a move's box for one frame, and the file's stays as it was", () => {
  class Stretch extends Script() {
    update() {
      const { frame, hitboxes } = fighterOf(this);
      if (frame === 5 && hitboxes.length > 0) hitboxes[0].maxX += 1000;
    }
  }
  const { one, two, enter, until } = makeFight({ gap: 2000, scripts: [Stretch] });
  enter(one, "5L");
  until(() => two.isHurt);
  expect(one.frame).toBe(5);
  until(() => one.frame === 6);
  expect(one.hitboxes).toEqual([hitbox(200, 650, 600, 800)]);
});
