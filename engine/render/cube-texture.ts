import { CubeTexture, type Texture, WebGLCubeRenderTarget, type WebGLRenderer } from "three";
import type { Loader } from "../core/resources.ts";
import type { Signal } from "../core/signal.ts";
import { textureLoader } from "./texture.ts";

export interface Cube {
  texture: Texture;
  dispose(): void;
}

/** By width over height: how many rows the image has, and the cells of +X, −X, +Y, −Y, +Z and −Z from the top left. */
const LAYOUTS: Record<string, [rows: number, cells: number[]]> = {
  "6.00": [1, [0, 1, 2, 3, 4, 5]],
  "0.17": [6, [0, 1, 2, 3, 4, 5]],
  "1.33": [3, [6, 4, 1, 9, 5, 7]],
};

async function fromFaces(flat: Texture, rows: number, cells: number[]): Promise<Cube> {
  const image = flat.image as ImageBitmap;
  const size = Math.floor(image.height / rows);
  const columns = Math.round(image.width / size);
  // The loaded image is upside down, as 2D textures want it, and faces must not be.
  const faces = await Promise.all(
    cells.map((cell) =>
      createImageBitmap(image, (cell % columns) * size, (rows - 1 - Math.floor(cell / columns)) * size, size, size, {
        imageOrientation: "flipY",
        premultiplyAlpha: "none",
      }),
    ),
  );
  const texture = Object.assign(new CubeTexture(faces), { colorSpace: flat.colorSpace, needsUpdate: true });
  textureLoader.free?.(flat as never);
  return { texture, dispose: () => texture.dispose() };
}

/** Loads an image for a `samplerCube`: six faces in a strip or a cross, or else a panorama. */
export function createCubeLoader(gl: WebGLRenderer, contextRestored: Signal): Loader<Cube> {
  return {
    kinds: ["image"],
    async load(entry, bytes) {
      const flat = await textureLoader.load(entry, bytes);
      const { width, height } = flat.image as ImageBitmap;
      const layout = LAYOUTS[(width / height).toFixed(2)];
      if (layout && flat.image instanceof ImageBitmap) return fromFaces(flat, ...layout);
      const target = new WebGLCubeRenderTarget(Math.ceil(height / 2), { depthBuffer: false });
      const fill = (): void => {
        target.fromEquirectangularTexture(gl, flat);
        flat.dispose();
      };
      fill();
      const stop = contextRestored.on(fill);
      return {
        texture: target.texture,
        dispose() {
          stop();
          target.dispose();
          textureLoader.free?.(flat);
        },
      };
    },
    free: (cube) => cube.dispose(),
  };
}
