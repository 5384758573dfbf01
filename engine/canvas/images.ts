import { clamp } from "../core/scalar.ts";
import type { Quad } from "../core/vector.ts";
import type { Picture } from "../quads/picture.ts";
import { ADDITIVE, TURNED } from "../shader/glsl/quads.ts";
import type { Plane } from "./plane.ts";
import type { ImageStyle } from "./styles.ts";

/** Where the three strips of a nine-slice start and end along one side. Corners shrink if both do not fit. */
function cuts(length: number, first: number, last: number): number[] {
  const shrink = Math.min(1, Math.abs(length) / (first + last || 1)) * Math.sign(length);
  return [0, first * shrink, length - last * shrink, length];
}

/** Draws a frame of a picture, whole or as a nine-slice. `color` is packed. */
export function drawPicture(plane: Plane, picture: Picture, rect: Quad, color: number, style: ImageStyle): void {
  const { texture, sheet } = picture;
  if (!texture) return;
  const { border, borderScale = plane.isScreen ? 1 : 1 / sheet.info.pixelsPerUnit } = style;
  const frame = sheet.frames[clamp(Math.floor(style.frame ?? 0) || 0, 0, sheet.frames.length - 1)];
  const flags = (frame.rotated ? TURNED : 0) | (style.additive ? ADDITIVE : 0);
  const [x, y, width, height] = rect;
  /** Takes a part of the rectangle, measured from its top left as it is seen. */
  const put = (left: number, top: number, across: number, down: number, part = frame): void => {
    const from = plane.isScreen ? y + top : y + height - top - down;
    if (across && down) plane.rect(x + left, from, across, down).image(texture, ...picture.uvOf(part), color, flags);
  };
  if (!border || frame.rotated) {
    const { size = [frame.width, frame.height], offset = [0, 0] } = frame.trim ?? {};
    const [perX, perY] = [width / size[0], height / size[1]];
    put(offset[0] * perX, offset[1] * perY, frame.width * perX, frame.height * perY);
    return;
  }
  const [left, top, right, bottom] = border;
  const [us, vs] = [cuts(frame.width, left, right), cuts(frame.height, top, bottom)];
  const xs = cuts(width, left * borderScale, right * borderScale);
  const ys = cuts(height, top * borderScale, bottom * borderScale);
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      const source = { width: us[column + 1] - us[column], height: vs[row + 1] - vs[row] };
      const part = { ...frame, ...source, x: frame.x + us[column], y: frame.y + vs[row] };
      put(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row], part);
    }
  }
}
