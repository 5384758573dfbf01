// three's types cover only the loader, which needs a page. Its two halves do not.

declare module "three/addons/loaders/collada/ColladaParser.js" {
  export class ColladaParser {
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
