import { PNG } from "pngjs";
import { mainScene, makeProject } from "../../test-support/projects.mjs";
import { VIEWPORT } from "./pages.mjs";
import { nextDepth, REACH, SPRITE_COLORS, SPRITE_SIDE, sprites, TEXTURE_SIDE } from "./sprite-scene.mjs";

const SCRIPT = `import { field, Script } from "diorama";

const nextDepth = ${nextDepth};

export default class Move extends Script({ vx: field.number(), vy: field.number(), dives: field.boolean() }) {
  update(dt: number): void {
    const { position } = this.transform;
    const x = position.x + this.vx * dt;
    const y = position.y + this.vy * dt;
    if (Math.abs(x) > ${REACH.x}) this.vx = -this.vx;
    if (Math.abs(y) > ${REACH.y}) this.vy = -this.vy;
    position.set(x, y);
    if (this.dives) position.z = nextDepth(position.z, this.vx);
  }
}`;

function square(color) {
  const png = new PNG({ width: TEXTURE_SIDE, height: TEXTURE_SIDE });
  png.data.fill(Buffer.from(`${color.slice(1)}ff`, "hex"));
  return PNG.sync.write(png);
}

export function spritesProject(hasDepths) {
  const camera = { projection: "orthographic", height: VIEWPORT.height, background: "color" };
  const entities = { camera: { components: { transform: { position: [0, 0, 10] }, camera } } };
  for (const [index, { texture, x, y, vx, vy, depth, dives }] of sprites().entries()) {
    entities[`sprite${index}`] = {
      components: {
        transform: { position: [x, y, hasDepths ? depth : 0] },
        sprite: { image: { asset: `${texture}.png` }, size: [SPRITE_SIDE, SPRITE_SIDE] },
      },
      scripts: [{ source: { asset: "move.ts" }, fields: { vx, vy, dives: dives && hasDepths } }],
    };
  }
  const images = SPRITE_COLORS.map((color, index) => [`${index}.png`, square(color)]);
  return makeProject({ ...mainScene(entities), ...Object.fromEntries(images), "move.ts": SCRIPT });
}
