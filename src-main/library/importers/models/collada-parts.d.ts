// three's types cover only the loader, which needs a page. Its two halves do not.

declare module "three/addons/loaders/collada/ColladaParser.js" {
  export interface Primitive {
    type: string;
    count: number;
    stride: number;
    p: number[];
    inputs: Record<string, unknown>;
  }

  export class ColladaParser {
    library: {
      geometries: Record<string, { primitives: Primitive[] }>;
      clips: Record<string, { name: string; start: number }>;
    };
    parseAnimationClip(clip: Element): void;
    parseAsset(asset: Element): { unit: number; upAxis: string };
    parseGeometry(geometry: Element): void;
    parseGeometryPrimitive(element: Element): Primitive;
    parse(text: string): { library: object; collada: object; asset: { unit: number; upAxis: string } };
  }
}

declare module "three/addons/loaders/collada/ColladaComposer.js" {
  import type { AnimationClip, Object3D, Texture } from "three";

  interface TextureSource {
    load(path: string): Texture;
  }

  export class ColladaComposer {
    constructor(library: object, collada: object, textures: TextureSource, tgaTextures: TextureSource);
    readonly fallbackMaterial: unknown;
    setupKinematics(): void;
    compose(): { scene: Object3D; animations: AnimationClip[] };
  }
}
