// A game of one-metre tiles, seen head on, so that one export can check many materials.

import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { openGame, stepTo } from "./game.ts";
import { isNear, pixelsOf } from "./pixels.ts";

export const [BLACK, WHITE, RED, GREEN, BLUE] = [
  [0, 0, 0],
  [255, 255, 255],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];
const ACROSS = 8;
const BOARD_PIXELS = 256;

/** Colours are [r, g, b], row by row from the top. */
export function pngOf(width, colors) {
  const image = new PNG({ width, height: colors.length / width });
  image.data = Buffer.from(colors.flatMap((color) => [...color, 255]));
  return PNG.sync.write(image);
}

/** The files of a program and material called `name`. */
export function shaded(name, fragment, material = {}, vertex = undefined) {
  return {
    [`${name}.frag`]: fragment,
    ...(vertex && { [`${name}.vert`]: vertex }),
    [`${name}.program`]: {
      version: 1,
      vertex: vertex ? [{ asset: `${name}.vert` }] : [],
      fragment: [{ asset: `${name}.frag` }],
    },
    [`${name}.material`]: { version: 1, program: { asset: `${name}.program` }, ...material },
  };
}

export function unlit(settings = {}) {
  return { version: 1, program: { asset: "builtin/unlit" }, ...settings };
}

/** A quad at `z`, which other members of `transform` and `rest` may change. */
export function quad(material, uniforms = {}, { z = 0, x = 0, y = 0, ...transform } = {}, rest = {}) {
  const components = {
    transform: { position: [x, y, z], ...transform },
    mesh: { mesh: { asset: "builtin/quad" } },
    material: { material: material && { asset: `${material}.material` }, uniforms },
  };
  return { components, ...rest };
}

/** The camera is so far away that every tile sees it straight ahead. */
export function boardCamera(components = {}, distance = 5000) {
  const camera = { projection: "orthographic", height: ACROSS, near: distance - 8, far: distance + 8 };
  return {
    components: {
      transform: { position: [0, 0, distance] },
      camera: { ...camera, background: "color" },
      ...components,
    },
  };
}

/** `tiles` gives the entities of each tile, by its name. Their ids are that name and their index. */
export async function openBoard(page, files, tiles, others = {}) {
  const names = Object.keys(tiles);
  const placeOf = (name) => [(names.indexOf(name) % ACROSS) + 0.5, Math.floor(names.indexOf(name) / ACROSS) + 0.5];
  const entities = { camera: boardCamera(), sky: { components: { environment: { ambient: 0 } } }, ...others };
  for (const name of names) {
    const [column, row] = placeOf(name);
    entities[name] = { components: { transform: { position: [column - ACROSS / 2, ACROSS / 2 - row, 0] } } };
    for (const [at, record] of [tiles[name]].flat().entries()) entities[`${name} ${at}`] = { ...record, parent: name };
  }
  const messages = [];
  page.on("console", (message) => /error|warn/.test(message.type()) && messages.push(message.text()));
  page.on("pageerror", (error) => messages.push(error.message));
  await page.addInitScript(() => {
    const { compileShader } = WebGL2RenderingContext.prototype;
    window.compiles = 0;
    WebGL2RenderingContext.prototype.compileShader = function (shader) {
      window.compiles++;
      compileShader.call(this, shader);
    };
  });
  await page.setViewportSize({ width: BOARD_PIXELS, height: BOARD_PIXELS });
  await openGame(page, makeProject({ ...files, ...mainScene(entities) }));

  const look = async (tick = undefined) => {
    await stepTo(page, tick ?? (await page.evaluate(() => diorama.game.tick)));
    expect(messages.filter((text) => !text.includes("GPU stall"))).toEqual([]);
    const pixels = await pixelsOf(page);
    /** `dx` and `dy` are metres from the tile's centre, with y up. */
    const at = (name, dx = 0, dy = 0) => pixels.at((placeOf(name)[0] + dx) / ACROSS, (placeOf(name)[1] - dy) / ACROSS);
    const expectColors = (wanted, tolerance = 2) => {
      const seen = Object.entries(wanted).map(([name, color]) => [
        name,
        isNear(at(name), color, tolerance) ? color : at(name),
      ]);
      expect.soft(Object.fromEntries(seen)).toEqual(wanted);
    };
    return { pixels, at, expectColors };
  };
  const set = (id, component, values) =>
    page.evaluate(
      ([id, component, values]) => {
        const { world, components } = diorama.game;
        if (component) Object.assign(world.byId(id).get(components.get(component)), values);
        else Object.assign(world.byId(id), values);
      },
      [id, component, values],
    );
  return { look, set, compiles: () => page.evaluate(() => window.compiles) };
}
