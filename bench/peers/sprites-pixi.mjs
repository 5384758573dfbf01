import { Container, Sprite, Texture, WebGLRenderer } from "pixi.js";
import { moveAll, nextDepth, SPRITE_COLORS, SPRITE_SIDE, sprites, textureCanvas } from "../support/sprite-scene.mjs";

const canvas = document.querySelector("canvas");
const hasDepths = new URLSearchParams(location.search).has("depths");
const renderer = new WebGLRenderer();
Sprite.prototype.setPosition = function (x, y) {
  this.position.set(x, y);
};

renderer.init({ canvas, width: canvas.width, height: canvas.height, antialias: true }).then(() => {
  const textures = SPRITE_COLORS.map((color) =>
    Texture.from({ resource: textureCanvas(color), autoGenerateMipmaps: true }),
  );
  const stage = new Container({ x: canvas.width / 2, y: canvas.height / 2, sortableChildren: hasDepths });
  const movers = sprites().map(({ texture, x, y, vx, vy, depth, dives }) => {
    const view = new Sprite({ texture: textures[texture], x, y, anchor: 0.5, width: SPRITE_SIDE, height: SPRITE_SIDE });
    if (hasDepths) view.zIndex = depth;
    return { vx, vy, dives, view: stage.addChild(view) };
  });
  const setDepth = ({ view, vx }) => {
    view.zIndex = nextDepth(view.zIndex, vx);
  };
  renderer.render(stage);
  window.bench = {
    frame() {
      moveAll(movers, hasDepths && setDepth);
      renderer.render(stage);
    },
  };
});
