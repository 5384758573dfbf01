// BitmapText with an installed font is the way that PixiJS recommends for text that changes.

import { BitmapFont, BitmapText, Container, WebGLRenderer } from "pixi.js";
import { LABEL_COUNT, LABEL_SIZE, placeOf, textOf } from "../support/labels.mjs";

const canvas = document.querySelector("canvas");
const renderer = new WebGLRenderer();

renderer.init({ canvas, width: canvas.width, height: canvas.height, antialias: true }).then(() => {
  BitmapFont.install({ name: "Label", style: { fontFamily: "Arial", fontSize: LABEL_SIZE, fill: "#ffffff" } });
  const stage = new Container();
  const labels = Array.from({ length: LABEL_COUNT }, (_, index) => {
    const [x, y] = placeOf(index);
    const style = { fontFamily: "Label", fontSize: LABEL_SIZE };
    return stage.addChild(new BitmapText({ text: textOf(index, 0), style, x, y, anchor: 0.5 }));
  });
  renderer.render(stage);
  let frames = 0;
  window.bench = {
    frame() {
      frames++;
      for (let index = 0; index < LABEL_COUNT; index++) labels[index].text = textOf(index, frames);
      renderer.render(stage);
    },
  };
});
