import { WebGLRenderer } from "three";

/** Ours and not three's, because three always asks for alpha, and then a shader's alpha would let the page show through. */
export function contextOf(canvas: HTMLCanvasElement | OffscreenCanvas): WebGL2RenderingContext | null {
  const options = { alpha: false, antialias: true, powerPreference: "high-performance" };
  return canvas.getContext("webgl2", options) as WebGL2RenderingContext | null;
}

/** Throws where WebGL 2 is absent. */
export function createGl(canvas: HTMLCanvasElement | OffscreenCanvas): WebGLRenderer {
  const context = contextOf(canvas);
  if (!context) throw new Error("This game needs WebGL 2, which this browser or graphics driver does not offer.");
  return new WebGLRenderer({ canvas, context });
}
