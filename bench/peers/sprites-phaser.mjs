import * as Phaser from "phaser";
import { moveAll, nextDepth, SPRITE_COLORS, SPRITE_SIDE, sprites, textureCanvas } from "../support/sprite-scene.mjs";

const canvas = document.querySelector("canvas");
const hasDepths = new URLSearchParams(location.search).has("depths");
const setDepth = ({ view, vx }) => view.setDepth(nextDepth(view.depth, vx));
let movers = [];
let time = 0;

function frame() {
  time += 1000 / 60;
  game.step(time, 1000 / 60);
}

const game = new Phaser.Game({
  type: Phaser.WEBGL,
  canvas,
  context: canvas.getContext("webgl2", { antialias: true, alpha: false, stencil: true }),
  width: canvas.width,
  height: canvas.height,
  mipmapFilter: "LINEAR_MIPMAP_LINEAR",
  banner: false,
  audio: { noAudio: true },
  callbacks: {
    postBoot: () =>
      setTimeout(() => {
        frame();
        window.bench = { frame };
      }),
  },
  scene: {
    create() {
      for (const color of SPRITE_COLORS) this.textures.addCanvas(color, textureCanvas(color));
      this.cameras.main.centerOn(0, 0);
      movers = sprites().map(({ texture, x, y, vx, vy, depth, dives }) => {
        const view = this.add.image(x, y, SPRITE_COLORS[texture]).setDisplaySize(SPRITE_SIDE, SPRITE_SIDE);
        if (hasDepths) view.setDepth(depth);
        return { vx, vy, dives, view };
      });
    },
    update: () => moveAll(movers, hasDepths && setDepth),
  },
});
