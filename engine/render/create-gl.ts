import { WebGLRenderer } from "three";

/** Throws where WebGL 2 is absent. */
export function createGl(canvas: HTMLCanvasElement | OffscreenCanvas): WebGLRenderer {
  // Made here because three always asks for alpha, and then a shader's alpha would let the page show through.
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true, powerPreference: "high-performance" });
  if (!context) throw new Error("This game needs WebGL 2, which this browser or graphics driver does not offer.");
  return new WebGLRenderer({ canvas, context: context as WebGL2RenderingContext });
}
