import { describe, expect, test } from "vitest";
import { makeFigure } from "../../test-support/figure.mjs";
import { expectRestoreAndContinue } from "../../test-support/games.mjs";
import { advance, importModels, instanceOf, mismatch, posedVertices } from "../../test-support/models.mjs";
import { expectNear } from "../../test-support/physics.mjs";
import { diorama, mainScene } from "../../test-support/projects.mjs";
import { Animation, Animator, Character, Light, Material, Script, spawn } from "../index.ts";

const keyed = (tracks, rest = {}) => ({
  version: 1,
  tracks: Object.entries(tracks).map(([path, keys]) => ({
    target: path.includes(":") ? path.split(":")[0] : "",
    field: path.split(":").at(-1),
    keys: keys.map(([at, value, ease]) => ({ at, value, ease })),
  })),
  ...rest,
});
const slide = (from, to, seconds, rest) =>
  keyed(
    {
      "transform.position": [
        [0, from],
        [seconds, to],
      ],
    },
    rest,
  );
const events = Object.entries({ begin: 0, middle: 0.5, finish: 1 }).map(([name, at]) => ({ name, at }));

const project = await importModels({
  "figure.glb": await makeFigure(),
  "giant.glb": await makeFigure({ size: 2, prefix: "mixamorig1:", gaits: [] }),
  "blender.glb": await makeFigure({ armature: true, prefix: "mixamorig_", gaits: [] }),
  "Walking.glb": await makeFigure({ body: false, prefix: "mixamorig:", gaits: ["Walk"] }),
  "x.clip": slide([0, 0, 0], [6, 0, 0], 1, { events }),
  "y.clip": slide([0, 4, 0], [0, 4, 0], 1),
  "z.clip": slide([0, 0, 0], [0, 0, 6], 3),
  "once.clip": slide([0, 0, 0], [6, 0, 0], 1, { loop: false, events }),
  "fields.clip": keyed({
    "Lamp:light.intensity": [
      [0, 0, "hold"],
      [1, 2],
    ],
    "Lamp:light.color": [
      [0, "#000000"],
      [1, "#ff0000"],
    ],
    "Lamp:enabled": [
      [0, true],
      [0.75, false],
    ],
    "material.uniforms.fog.density": [
      [0, 0, "smooth"],
      [1, 1],
    ],
    "transform.rotation": [
      [0, [0, 0, 0]],
      [1, [0, 120, 0]],
    ],
  }),
});
const gait = (name) => ({ asset: `figure.glb#clip/${name}` });
const blendOf = (...clips) =>
  clips.map((clip, at) => ({ clip: typeof clip === "string" ? { asset: clip } : clip, at }));

class Listener extends Script() {
  heard = [];
  onAnimationEvent(name) {
    this.heard.push(name);
  }
  onAnimationEnd({ asset }) {
    this.heard.push(`end of ${asset}`);
  }
}

/** A bare entity with an animator, below one whose script listens. */
function setUp(values) {
  const heard = [];
  class Own extends Listener {
    heard = heard;
  }
  const game = project.game(
    { top: { scripts: [{ source: { asset: "own.ts" } }] }, thing: { parent: "top" } },
    { scripts: { "own.ts": Own } },
  );
  const entity = game.world.byId("thing");
  const animator = entity.add(Animator, values);
  const run = (ticks) => game.stepTo(game.tick + ticks);
  return { game, entity, animator, heard, run, position: entity.transform.position };
}

describe("an animator", () => {
  test("plays at its speed, loops, pauses and goes backwards", async () => {
    const { animator, position, run } = setUp({ clip: "x.clip" });
    await run(30);
    expectNear(position, [3, 0, 0], 1e-6);
    animator.speed = 2;
    await run(20);
    expectNear(position, [1, 0, 0], 1e-6);
    animator.speed = 0;
    await run(5);
    expectNear(position, [1, 0, 0], 1e-6);
    animator.speed = -1;
    await run(20);
    expectNear(position, [5, 0, 0], 1e-6);
  });

  test("tells the scripts above it of each event once a lap, in order, at any speed", async () => {
    const { entity, heard, run } = setUp({ clip: "x.clip" });
    await run(40);
    expect(heard.splice(0)).toEqual(["begin", "middle"]);
    await advance(entity, 2);
    expect(heard).toEqual(["finish", "begin", "middle", "finish", "begin", "middle"]);
  });

  test("holds a clip that ends, says so once, and can start it again", async () => {
    const { game, entity, heard, position, run } = setUp({ clip: "once.clip" });
    await run(100);
    expectNear(position, [6, 0, 0], 1e-6);
    expect(heard).toEqual(["begin", "middle", "finish", "end of once.clip"]);
    expect(game.use(Animation).hasEnded(entity)).toBe(true);
    game.use(Animation).play(entity, "once.clip", { fade: 0, from: 0.25 });
    await run(15);
    expect(game.use(Animation).timeOf(entity)).toBeCloseTo(0.5);
    expectNear(position, [3, 0, 0], 1e-6);
  });

  test("cross-fades with no jump, even when the clip changes again on the way", async () => {
    const { animator, position, run } = setUp({ clip: "y.clip", fade: 0.5, blend: blendOf("x.clip", "z.clip") });
    await run(5);
    animator.clip = { asset: "x.clip" };
    await run(15);
    expectNear(position, [0.75, 2, 0], 1e-6);
    animator.clip = { asset: "z.clip" };
    for (let tick = 0; tick < 45; tick++) {
      const before = position.toJSON();
      await run(1);
      expectNear(position, before, 0.2);
    }
    expectNear(position, [0, 0, 1.5], 1e-6);
  });

  test("blends along a parameter with its clips in step, and returns to the blend after a clip", async () => {
    const { animator, position, run } = setUp({
      blend: blendOf("x.clip", "z.clip", "y.clip"),
      parameter: 0.5,
      afterClip: "blend",
    });
    await run(60);
    expectNear(position, [1.5, 0, 1.5], 1e-6);
    animator.parameter = 7;
    animator.clip = { asset: "once.clip" };
    await run(90);
    expect(animator.clip).toBe(null);
    expectNear(position, [0, 4, 0], 1e-6);
  });

  test("drives any field of its entity and those below, and gives them back when it is removed", async () => {
    const { game, entity, run } = setUp({ clip: "fields.clip" });
    const lamp = game.world.create({ name: "Lamp", parent: entity });
    const light = lamp.add(Light, { intensity: 5 });
    const { uniforms } = entity.add(Material);
    await run(30);
    expect([light.intensity, light.color, lamp.enabled]).toEqual([0, expect.stringMatching(/^#(7f|80)0000$/), true]);
    expect(uniforms["fog.density"]).toBeCloseTo(0.5);
    expectNear(entity.transform.rotation, [0, 60, 0], 1e-4);
    await run(20);
    expect(lamp.enabled).toBe(false);
    entity.remove(Animator);
    expect([light.intensity, light.color, lamp.enabled]).toEqual([5, "#ffffff", true]);
    expect(Object.keys(uniforms)).toEqual([]);
  });

  test("keys a uniform of one entity, and not of those that look like it", async () => {
    const look = { mesh: {}, material: {} };
    const game = project.game({
      keyed: { components: { ...look, animator: { clip: { asset: "fields.clip" } } } },
      plain: { components: look },
    });
    await game.stepTo(30);
    const uniformsOf = (id) => Object.keys(game.world.byId(id).get(Material).uniforms);
    expect([uniformsOf("keyed"), uniformsOf("plain")]).toEqual([["fog.density"], []]);
  });

  test("names a missing clip once, and the game goes on", async () => {
    const { game, run } = setUp({ clip: "gone.clip" });
    await run(5);
    expect(game.reported).toMatchObject([{ path: "gone.clip" }]);
  });

  test("leaves the Animation group free to wait for physics", async () => {
    const { game, entity, run } = setUp({ clip: "x.clip" });
    entity.add(Character);
    const seen = [];
    game.tasks.add({
      phase: "Update",
      group: "Animation",
      depends: ["Physics"],
      interval: 0.1,
      run: () => seen.push(game.tick),
    });
    await run(12);
    expect(seen).toEqual([6, 12]);
  });
});

describe("a character", () => {
  const poseOf = async (model, clip, seconds) => {
    const game = project.game({
      hero: { components: { animator: { clip } } },
      model: instanceOf(model, { transform: { rotation: [0, 90, 90] } }, { parent: "hero" }),
    });
    await advance(game.world.byId("hero"), seconds);
    return posedVertices(game);
  };

  test("takes a clip from a file of animation alone, whatever its size, bone prefix or way up", async () => {
    expect(project.asset("Walking.glb")).toMatchObject({ kind: "clip", data: { name: "Walking", duration: 1 } });
    const own = await poseOf("figure.glb", gait("Walk"), 0.4);
    expect(mismatch(own, await poseOf("figure.glb", null, 0))).toBeGreaterThan(0.1);
    for (const [model, size] of Object.entries({ "figure.glb": 1, "giant.glb": 2, "blender.glb": 1 })) {
      const expected = own.map((point) => point.map((value) => value * size));
      expect(mismatch(expected, await poseOf(model, { asset: "Walking.glb" }, 0.4)), model).toBeLessThan(1e-4);
    }
  });

  test("carries what is attached to a bone", async () => {
    const game = project.game({
      hero: instanceOf("figure.glb", { animator: { clip: gait("Run") } }),
      sword: { parent: "hero/RightHand", components: { transform: { position: [0, 0, 0.5] } } },
    });
    const [hand, sword] = ["hero/RightHand", "sword"].map((id) => game.world.byId(id).transform);
    const before = sword.worldPosition;
    await game.stepTo(20);
    expectNear(sword.worldPosition, hand.toWorld({ x: 0, y: 0, z: 0.5 }).toJSON(), 1e-9);
    expect(sword.worldPosition.subtract(before).length()).toBeGreaterThan(0.5);
  });

  test("finds a new model's bones when its next clip starts", async () => {
    const game = project.game({ hero: { components: { animator: { clip: gait("Walk"), fade: 0 } } } });
    const hero = game.world.byId("hero");
    for (const model of ["giant.glb", "figure.glb"]) {
      await game.stepTo(game.tick + 5);
      hero.children[0]?.destroy();
      spawn(game, model, { parent: hero });
      game.use(Animation).play(hero, gait("Walk"));
    }
    await game.stepTo(game.tick + 30);
    expect(game.world.byId(`${hero.children[0].id}/Hips`).transform.worldPosition.z).toBeCloseTo(0.75);
  });

  const walker = (model, clip) => ({
    floor: { components: { transform: { position: [0, -0.5, 0] }, collider: { shapes: [{ size: [50, 1, 50] }] } } },
    wall: { components: { transform: { position: [6, 1, 0] }, collider: { shapes: [{ size: [1, 4, 9] }] } } },
    hero: {
      components: {
        transform: { position: [0, 0.3, 0], rotation: [0, 90, 0] },
        collider: { shapes: [{ size: [1, 2, 1], offset: [0, 1, 0] }] },
        character: {},
      },
    },
    model: instanceOf(model, { animator: { clip, rootMotion: true } }, { parent: "hero" }),
  });

  test.for(["figure.glb", "blender.glb"])(
    "%s is moved by root motion, and still falls and stops at walls",
    async (model) => {
      const game = project.game(walker(model, { asset: "Walking.glb" }));
      const { position } = game.world.byId("hero").transform;
      const hips = [...game.world.entities.values()].find(({ name }) => name.endsWith("Hips")).transform;
      await game.stepTo(150);
      expectNear(position, [3.75, 0, 0], 0.03);
      expectNear(hips.worldPosition, [3.75, 1, 0], 0.05);
      await game.stepTo(300);
      expectNear(position, [5, 0, 0], 0.03);
    },
  );

  test("is restored in the middle of fades, blends and spawns, and goes on alike", async () => {
    class Director extends Listener {
      update() {
        const { game } = this;
        const animator = game.world.byId("model").get(Animator);
        animator.parameter = game.time * 3;
        if (game.tick === 8)
          Object.assign(animator, { clip: null, blend: blendOf(...["Idle", "Walk", "Run"].map(gait)) });
        if (game.tick === 20) game.use(Animation).play(spawn(this, "giant.glb"), "Walking.glb");
        if (game.tick === 30) animator.clip = gait("Idle");
      }
    }
    const entities = {
      ...walker("figure.glb", gait("Run")),
      director: { scripts: [{ source: { asset: "director.ts" } }] },
    };
    await expectRestoreAndContinue(() => project.game(entities, { scripts: { "director.ts": Director } }), {
      ticks: 40,
      at: [0, 12, 21],
    });
  });

  test("plays in a build a clip that only a script names", async () => {
    await project.write({
      ...mainScene({ hero: instanceOf("figure.glb", {}, { scripts: [{ source: { asset: "go.ts" } }] }) }),
      "go.ts": `import { Animation, Script } from "diorama";
        export default class Go extends Script() {
          start(): void { this.game.use(Animation).play(this.entity, "figure.glb#clip/Run"); }
        }`,
    });
    const { json } = diorama("run", project.folder, "--ticks", "16", "--json");
    expect(json.problems).toEqual([]);
    expect(json.entities.find(({ name }) => name === "Hips").position[2]).toBeCloseTo(1);
  });
});
