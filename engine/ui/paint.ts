import { anchorShare } from "../canvas/anchors.ts";
import type { Canvas } from "../canvas/canvas.ts";
import { type CanvasLayer, paintingFaults } from "../canvas/overlay.ts";
import { clamp } from "../core/scalar.ts";
import type { Box, Stores } from "./boxes.ts";
import type { UiDevices } from "./devices.ts";
import { hasSetWidth, paddingOf, pictureSize } from "./layout.ts";
import { paintTyping } from "./paint-typing.ts";
import type { UiService } from "./ui.ts";

const DISABLED_OPACITY = 0.4;
const HOVER_SCALE = 1.04;
const PRESSED_SCALE = 0.96;
const RING_GAP = 3;
const RING_WIDTH = 3;

// Each of these draws in the box's own pixels, from its top left.

function paintImage(canvas: Canvas, box: Box): void {
  if (!box.image) return;
  const { image, frame, color, radius, keepAspect } = box.image;
  const [width, height] = box.size;
  if (!image) {
    canvas.rect(0, 0, width, height, { color, radius });
    return;
  }
  const [across, down] = (keepAspect && pictureSize(box)) || box.size;
  const fit = Math.min(width / across, height / down);
  const [x, y] = [(width - across * fit) / 2, (height - down * fit) / 2];
  canvas.image(image, x, y, across * fit, down * fit, { color, frame });
}

function paintBackground(canvas: Canvas, box: Box): void {
  const { nineSlice, button, textBox, size } = box;
  if (nineSlice?.image) canvas.image(nineSlice.image, 0, 0, size[0], size[1], nineSlice);
  else if (nineSlice) canvas.rect(0, 0, size[0], size[1], nineSlice.color);
  else if (textBox) canvas.rect(0, 0, size[0], size[1], { color: textBox.background, radius: textBox.radius });
  else if (button && !box.image) canvas.rect(0, 0, size[0], size[1], button);
  paintImage(canvas, box);
}

function paintBar(canvas: Canvas, { bar, size: [width, height] }: Box): void {
  if (!bar) return;
  const { value, max, direction, background, radius } = bar;
  const share = clamp(value / max, 0, 1) || 0;
  const [across, down] = direction === "up" || direction === "down" ? [width, height * share] : [width * share, height];
  canvas.rect(0, 0, width, height, { color: background, radius });
  // A fill shorter than its corners is also made thinner, to stay inside the track's round end.
  const inset = Math.max(0, Math.min(radius, width / 2, height / 2) - Math.min(across, down) / 2);
  const [insetX, insetY] = across < width ? [0, inset] : [inset, 0];
  const [x, y] = [direction === "left" ? width - across : 0, direction === "up" ? height - down : 0];
  if (share) canvas.rect(x + insetX, y + insetY, across - 2 * insetX, down - 2 * insetY, bar);
}

function paintSlider(canvas: Canvas, { slider, size: [width, height] }: Box): void {
  if (!slider) return;
  const { value, min, max, color, background } = slider;
  const knob = height / 2 + (width - height) * (clamp((value - min) / (max - min), 0, 1) || 0);
  const [thickness, inset] = [height * 0.3, height * 0.35];
  canvas.rect(inset, inset, width - 2 * inset, thickness, { color: background, radius: thickness });
  canvas.rect(inset, inset, knob - inset, thickness, { color, radius: thickness });
  canvas.circle(knob, height / 2, height * 0.42, color);
  canvas.circle(knob, height / 2, height * 0.26);
}

/** `left` and `top` are where the box is in the canvas's space. */
function paintText(canvas: Canvas, box: Box, left: number, top: number): void {
  if (!box.text) return;
  const { text, font, size, color, bold, align, wrap, lineHeight, outline, outlineColor } = box.text;
  const [padX, padY] = [paddingOf(box, 0), paddingOf(box, 1)];
  const room = box.size[0] - 2 * padX;
  const x = left + padX + room * anchorShare(align, 0);
  const y = top + padY + (box.size[1] - 2 * padY) * anchorShare(align, 1);
  const width = wrap && hasSetWidth(box) ? room : Infinity;
  canvas.text(text, x, y, { font, size, color, bold, align, width, lineHeight, outline, outlineColor });
}

function paintBox(canvas: Canvas, box: Box, ui: UiService, isHovered: boolean): void {
  const { entity, rect, size, button, slider, textBox } = box;
  const control = button ?? slider ?? textBox;
  const swell = button && ui.isHeld(entity) ? PRESSED_SCALE : button && isHovered ? HOVER_SCALE : 1;
  const hasFocus = entity === ui.focused;
  canvas.save();
  canvas.opacity *= control?.disabled ? DISABLED_OPACITY : 1;
  canvas.translate(rect.x + (rect.width * (1 - swell)) / 2, rect.y + (rect.height * (1 - swell)) / 2);
  canvas.scale(box.scale * swell);
  paintBackground(canvas, box);
  paintBar(canvas, box);
  paintSlider(canvas, box);
  if (textBox) paintTyping(canvas, box, hasFocus ? ui : undefined);
  else paintText(canvas, box, 0, 0);
  if (control && hasFocus && (ui.state.showsFocus || textBox)) {
    const out = RING_GAP + RING_WIDTH;
    const radius = ((button ?? textBox)?.radius ?? size[1]) + out;
    canvas.rect(-out, -out, size[0] + 2 * out, size[1] + 2 * out, {
      color: control.focusColor,
      radius,
      stroke: RING_WIDTH,
    });
  }
  canvas.restore();
}

/** Most of a large UI is plain labels, which need no space of their own. */
function isLabel({ scale, image, nineSlice, button, bar, slider, textBox }: Box): boolean {
  return scale === 1 && !(image || nineSlice || button || bar || slider || textBox);
}

export function uiLayer(ui: UiService, devices: UiDevices, stores: Stores): CanvasLayer {
  const report = paintingFaults(ui.game);
  return {
    // What is switched off loads too, so that a menu is whole when it opens.
    prepare(supplies): void {
      for (const { font } of stores.text.rows.values()) if (font) supplies.fonts.typeface(font, false);
      for (const { image } of [...stores.image.rows.values(), ...stores.nineSlice.rows.values()]) {
        if (image) supplies.picture(image);
      }
    },
    draw(canvas): void {
      const boxes = ui.arrange(canvas);
      const hovered = devices.mouse && ui.controlAt(...devices.mouse);
      canvas.reset();
      canvas.setAnchor("top-left");
      for (const box of boxes) {
        if (!(box.opacity > 0 && box.scale > 0)) continue;
        canvas.opacity = box.opacity;
        try {
          if (isLabel(box)) paintText(canvas, box, box.rect.x, box.rect.y);
          else paintBox(canvas, box, ui, box === hovered);
        } catch (error) {
          report(box.entity, error);
          canvas.setAnchor("top-left");
        }
      }
    },
  };
}
