import fc from "fast-check";
import { expect, test } from "vitest";
import { BACKENDS, makeWorld } from "../../test-support/physics.mjs";
import { Random } from "../index.ts";

// The brute force knows nothing of the engine's geometry. It looks for a common point of two convex shapes by
// projecting onto each in turn, at many instants of the tick.

const SAMPLES = 120;
const clamp = (value, limit) => Math.min(limit, Math.max(-limit, value));
const distance = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1], p[2] - q[2]);

/** A point of the shape near `point`. Both are relative to its centre, and `grow` pads it. */
function project({ type, size, radius, flat }, [x, y, z], grow) {
  if (type === "sphere") {
    const share = Math.min(1, (radius + grow) / Math.hypot(x, y, flat ? 0 : z));
    return [x * share, y * share, flat ? z : z * share];
  }
  const boxed = [clamp(x, size[0] / 2 + grow), clamp(y, size[1] / 2 + grow), flat ? z : clamp(z, size[2] / 2 + grow)];
  if (type === "box") return boxed;
  const length = Math.hypot(size[0], size[1]);
  const [nx, ny] = [-size[1] / length, size[0] / length];
  const above = Math.max(0, boxed[0] * nx + boxed[1] * ny - grow);
  return [boxed[0] - nx * above, boxed[1] - ny * above, boxed[2]];
}

function overlapsAt(a, b, time, grow) {
  const offset = a.from.map((at, axis) => at + a.move[axis] * time - b.from[axis] - b.move[axis] * time);
  if (Math.abs(offset[0]) > 2.5 || Math.abs(offset[1]) > 2.5) return false;
  let point = [0, 0, 0];
  for (let round = 0; round < 300; round++) {
    const inB = project(
      b.shape,
      point.map((at, axis) => at + offset[axis]),
      grow,
    ).map((at, axis) => at - offset[axis]);
    const inA = project(a.shape, inB, grow);
    if (distance(inA, point) < 1e-6) return distance(inA, inB) < 1e-3 && distance(inB, point) < 1e-3;
    point = inA;
  }
  return undefined;
}

function sweeps(a, b, grow) {
  const samples = Array.from({ length: SAMPLES + 1 }, (_, at) => overlapsAt(a, b, at / SAMPLES, grow));
  return samples.includes(true) || (samples.includes(undefined) ? undefined : false);
}

test.each(BACKENDS)("on %s, sweeps find the contacts that brute force does", async (backend) => {
  const counts = { hits: 0, misses: 0, unclear: 0 };
  const property = fc.asyncProperty(fc.noBias(fc.nat()), async (seed) => {
    const random = new Random(seed);
    const triple = (low, high) => [0, 1, 2].map(() => low + random.next() * (high - low));
    const { add, attach, run } = makeWorld(backend);
    const things = Array.from({ length: 16 }, (_, at) => {
      const type = ["box", "sphere", "ramp"][at % 3];
      const shape = { type, size: triple(0.2, 2), radius: 0.1 + random.next(), flat: random.next() < 0.3 };
      const [from, move] = [triple(-3, 3), random.next() < 0.2 ? [0, 0, 0] : triple(-4, 4)];
      return { shape, from, move, script: attach(add(`${at}`, from, shape)) };
    });
    for (const { script, move } of things) {
      script.update = () => script.transform.position.add({ x: move[0], y: move[1], z: move[2] });
    }
    await run(1);
    for (const [i, a] of things.entries()) {
      for (const [j, b] of things.slice(0, i).entries()) {
        const isReported = a.script.log.includes(`enter ${j}`);
        expect(b.script.log.includes(`enter ${i}`)).toBe(isReported);
        // Padding covers what lies between two samples.
        const verdict = sweeps(a, b, isReported ? 0.03 : -0.005);
        if (verdict !== undefined) expect(verdict, `${i} and ${j}`).toBe(isReported);
        counts[verdict === undefined ? "unclear" : isReported ? "hits" : "misses"]++;
      }
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 12, endOnFailure: true });
  expect(counts.hits).toBeGreaterThan(100);
  expect(counts.misses).toBeGreaterThan(500);
  expect(counts.unclear).toBeLessThan(counts.hits / 2);
});

test("the broad phase keeps up with a crowd that moves, spawns and dies", async () => {
  const random = new Random(3);
  const { add, attach, run } = makeWorld("arcade");
  const place = () => ({ x: random.next() * 30, y: random.next() * 30, z: 0 });
  const spawn = () => {
    const script = attach(add("", [place().x, place().y], { size: [2, 2, 2] }));
    const near = new Set();
    return Object.assign(script, { near, onEnter: (other) => near.add(other), onExit: (other) => near.delete(other) });
  };
  const crowd = Array.from({ length: 150 }, spawn);
  for (let tick = 0; tick < 150; tick++) {
    for (let i = 0; i < 10; i++) crowd[Math.floor(random.next() * crowd.length)].transform.teleport(place());
    crowd.shift().entity.destroy();
    crowd.push(spawn());
    await run(1);
    const places = crowd.map(({ transform }) => transform.position.clone());
    const wrong = crowd.filter(({ near }, i) =>
      crowd.some(({ entity }, j) => {
        const overlaps = i !== j && Math.abs(places[i].x - places[j].x) < 2 && Math.abs(places[i].y - places[j].y) < 2;
        return overlaps !== near.has(entity);
      }),
    );
    expect(wrong.length).toBe(0);
  }
});

test("contacts are right whether few of a mixed crowd move or most of it does", async () => {
  const random = new Random(5);
  const { add, attach, run } = makeWorld("arcade");
  const crowd = Array.from({ length: 400 }, (_, index) => {
    const size = [0, 1, 2].map(() => (index % 50 === 0 ? random.range(0.1, 3000) : random.range(0.1, 4)));
    const flat = index % 7 === 0;
    const script = attach(add("", [0, 0], { size, flat, trigger: true }));
    const near = new Set();
    const hooks = { onEnter: (other) => near.add(other), onExit: (other) => near.delete(other) };
    return Object.assign(script, hooks, { near, size: size.with(2, flat ? Infinity : size[2]) });
  });
  for (let tick = 0; tick < 30; tick++) {
    // Each tick the crowd spreads along other axes, far enough for strips to share buckets.
    const spread = [0, 1, 2].map(() => random.pick([5, 40, 40, 5000]));
    for (const { transform } of crowd.slice(0, tick % 5 < 2 ? 400 : 20)) {
      const [x, y, z] = spread.map((reach) => random.range(-reach, reach));
      transform.teleport({ x, y, z });
    }
    await run(1);
    const places = crowd.map(({ transform }) => transform.position.toJSON());
    const touch = (i, j) =>
      [0, 1, 2].every((k) => Math.abs(places[i][k] - places[j][k]) < (crowd[i].size[k] + crowd[j].size[k]) / 2);
    const wrong = crowd.filter(({ near }, i) =>
      crowd.some(({ entity }, j) => (i !== j && touch(i, j)) !== near.has(entity)),
    );
    expect(wrong.length).toBe(0);
  }
});
