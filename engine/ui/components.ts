import { CanvasLayers } from "../canvas/overlay.ts";
import { defineComponent } from "../core/component.ts";
import type { Feature } from "../core/game.ts";
import { Page } from "../player/page.ts";
import type { Stores } from "./boxes.ts";
import { UiDevices } from "./devices.ts";
import * as fields from "./fields.ts";
import { uiLayer } from "./paint.ts";
import { connectTyping } from "./typing.ts";
import { UiService } from "./ui.ts";

export const Ui: Feature<UiService> = (game) => {
  const stores: Stores = {
    element: game.store(UiElement),
    layout: game.store(UiLayout),
    text: game.store(UiText),
    image: game.store(UiImage),
    nineSlice: game.store(UiNineSlice),
    button: game.store(UiButton),
    bar: game.store(UiBar),
    slider: game.store(UiSlider),
    textBox: game.store(UiTextBox),
  };
  const ui = new UiService(game, stores);
  game.use(CanvasLayers).ui = uiLayer(ui, new UiDevices(ui), stores);
  game.use(Page).whenOpen((page) => connectTyping(ui, page));
  return ui;
};

export const UiElement = defineComponent("ui", fields.elementFields, {
  help: "A rectangle on the screen, inside the element above it.",
  feature: Ui,
});

const requires = [UiElement];

export const UiLayout = defineComponent("layout", fields.layoutFields, {
  help: "Lines up the elements below it in a row or a column.",
  requires,
});

export const UiText = defineComponent("text", fields.textFields, { help: "Text on the screen.", requires });

export const UiImage = defineComponent("image", fields.imageFields, {
  help: "A picture or a plain rectangle on the screen.",
  requires,
});

export const UiNineSlice = defineComponent("nineSlice", fields.nineSliceFields, {
  help: "A panel whose picture stretches between fixed corners.",
  requires,
});

export const UiButton = defineComponent("button", fields.buttonFields, {
  help: "Pressed by pointer, touch, keyboard or gamepad.",
  requires,
});

export const UiBar = defineComponent("bar", fields.barFields, { help: "Shows health or progress.", requires });

export const UiSlider = defineComponent("slider", fields.sliderFields, {
  help: "Lets the player choose a number.",
  requires,
});

export const UiTextBox = defineComponent("textBox", fields.textBoxFields, {
  help: "Lets the player edit this entity's text.",
  requires: [UiText],
});
