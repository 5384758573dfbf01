import { Matrix4 } from "three";
import type { QuadSink } from "./recording.ts";

/** The surface that a canvas is drawing on now. On the screen, its matrix leads to the device's pixels. */
export class Plane {
  readonly matrix = new Matrix4();
  isScreen = true;

  constructor(public sink: QuadSink) {}

  /** The sign of y that points down a picture. */
  get down(): number {
    return this.isScreen ? 1 : -1;
  }

  /** How long a unit is after the matrix. */
  get unit(): number {
    const m = this.matrix.elements;
    return Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]);
  }

  /** Whether it lies square on the screen's pixels, so that edges can be put between them. */
  get isOnGrid(): boolean {
    const m = this.matrix.elements;
    return this.isScreen && m[1] === 0 && m[4] === 0 && m[0] > 0 && Math.abs(m[0] - m[5]) < m[0] / 100;
  }

  /** Places a quad by its corner and two edges. */
  quad(x: number, y: number, ax: number, ay: number, bx: number, by: number): QuadSink {
    const m = this.matrix.elements;
    // biome-ignore format: a row for each vector.
    return this.sink.place(
      m[12] + m[0] * x + m[4] * y, m[13] + m[1] * x + m[5] * y, m[14] + m[2] * x + m[6] * y,
      m[0] * ax + m[4] * ay, m[1] * ax + m[5] * ay, m[2] * ax + m[6] * ay,
      m[0] * bx + m[4] * by, m[1] * bx + m[5] * by, m[2] * bx + m[6] * by,
    );
  }

  /** Places an upright quad, with its corner at the bottom left as it is seen. On the grid, it takes whole pixels. */
  rect(x: number, y: number, width: number, height: number): QuadSink {
    if (!this.isOnGrid) {
      return this.isScreen ? this.quad(x, y + height, width, 0, 0, -height) : this.quad(x, y, width, 0, 0, height);
    }
    const m = this.matrix.elements;
    const left = Math.round(m[12] + m[0] * x);
    const bottom = Math.round(m[13] + m[5] * (y + height));
    // A thin line keeps one pixel.
    const across = Math.round(m[12] + m[0] * (x + width)) - left || Math.sign(width);
    const up = Math.round(m[13] + m[5] * y) - bottom || -Math.sign(height);
    return this.sink.place(left, bottom, 0, across, 0, 0, 0, up, 0);
  }
}
