import { Vector3 } from "three";
import { expect, test } from "vitest";
import { expectRestoreAndContinue, makeGame } from "../../test-support/games.mjs";
import { Camera, Input, Script, screenToWorld, shakeCamera, worldToScreen } from "../index.ts";
import { CameraRig } from "../render/camera.ts";
import { screenFrame } from "../render/screen-frame.ts";

const flat = { projection: "orthographic", height: 9 };

function withCamera(components, options = {}, more = {}) {
  const entities = { camera: { components: { transform: { position: [0, 0, 10] }, ...components } }, hero: more };
  const game = makeGame({ entities, ...options });
  return { game, camera: game.world.byId("camera"), hero: game.world.byId("hero") };
}

test.each([
  ["fit", { x: 0, y: 118, width: 1000, height: 563, scale: 3.125 }],
  ["integer", { x: 20, y: 130, width: 960, height: 540, scale: 3 }],
  ["fill", { x: 0, y: 0, width: 1000, height: 800, scale: 800 / 180 }],
  ["none", { x: 0, y: 0, width: 1000, height: 800, scale: 2 }],
])("%s places 320 × 180 in a dense 500 × 400 window", (scaling, frame) => {
  const settings = { screen: { scaling, resolution: [320, 180] } };
  expect(screenFrame(settings, { clientWidth: 500, clientHeight: 400 }, 2)).toEqual(frame);
});

test.each([
  [flat, {}],
  [{ ...flat, zoom: 1.7, pixelsPerUnit: 16 }, {}],
  [{ fov: 40, zoom: 2 }, {}],
  [flat, { screen: { scaling: "fill", resolution: [400, 400] } }],
])("screen points agree with what the camera %j draws", (values, settings) => {
  const { game, camera } = withCamera({ camera: values }, { settings });
  game.outside.send(["view", 800, 600, 1200]);
  game.step();
  camera.transform.rotation.set(-10, 15, 20);
  game.world.transforms.flush();
  const point = { x: 1, y: -2, z: 0 };
  const drawn = new Vector3().copy(point).project(new CameraRig().aim(camera, 800 / 600, 1, 1200));
  const screen = worldToScreen(camera, point);
  expect(screen.x).toBeCloseTo((drawn.x + 1) * 400);
  expect(screen.y).toBeCloseTo((1 - drawn.y) * 300);
  expect(screenToWorld(camera, screen).subtract(point).length()).toBeLessThan(1e-9);
});

test("with no screen, the viewport is the design resolution", () => {
  const game = makeGame({ settings: { screen: { scaling: "fit", resolution: [320, 180] } } });
  expect(game.use(Input).viewport).toMatchObject({ width: 320, height: 180 });
});

test("a camera starts on its target, rests in the dead zone, catches up, and keeps its picture in bounds", async () => {
  const cameraFollow = { target: { entity: "hero" }, deadZone: [2, 0], bounded: true, min: [-50, -2], max: [30, 2] };
  const { game, camera, hero } = withCamera({ camera: flat, cameraFollow });
  const after = async (x, ticks) => {
    hero.transform.position.set(x, 5, 0);
    await game.stepTo(game.tick + ticks);
    return camera.transform.position.x;
  };
  expect(await after(4, 1)).toBe(4);
  expect(await after(4.9, 10)).toBe(4);
  expect(await after(15, 1)).toBeCloseTo(5);
  expect(await after(15, 120)).toBeCloseTo(14);
  expect(await after(99, 120)).toBeCloseTo(22);
  expect(camera.transform.position.toJSON().slice(1)).toEqual([0, 10]);
});

test("a shake moves only the picture, dies away, and restores", async () => {
  class Quake extends Script({}) {
    update() {
      if (this.game.tick === 20) shakeCamera(this.game.world.byId("camera"), 1, 0.5);
    }
  }
  const make = () =>
    withCamera(
      { camera: flat, cameraFollow: { target: { entity: "hero" } } },
      { scripts: { "quake.ts": Quake } },
      { scripts: [{ source: { asset: "quake.ts" } }] },
    );
  const { game, camera } = make();
  await game.stepTo(22);
  expect(new CameraRig().aim(camera, 1, 1).position.distanceTo(camera.transform.position)).toBeGreaterThan(0.2);
  expect(camera.transform.position.toJSON()).toEqual([0, 0, 10]);
  const ended = await expectRestoreAndContinue(() => make().game);
  expect(ended.world.byId("camera").get(Camera).shift.toJSON()).toEqual([0, 0]);
});
