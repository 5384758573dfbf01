import { ClampToEdgeWrapping, type Texture } from "three";
import type { AssetRef } from "../core/assets.ts";
import type { Loader, Resource } from "../core/resources.ts";
import type { Stop } from "../core/signal.ts";
import type { Renderer } from "../render/renderer.ts";
import { type Frames, framesOf, type SheetFrame } from "../render/sheet.ts";
import { loadTexture, textureLoader } from "../render/texture.ts";

/** Premultiplied and left in sRGB, so that filtering leaves no dark fringe and colours come out as they were drawn. */
const flatTextureLoader: Loader<Texture> = {
  kinds: ["image"],
  async load(entry, bytes) {
    const texture = await loadTexture(entry, bytes, { premultiplyAlpha: "premultiply" });
    return Object.assign(texture, { colorSpace: "", wrapS: ClampToEdgeWrapping, wrapT: ClampToEdgeWrapping });
  },
  free: (texture) => textureLoader.free?.(texture),
};

/** An image or sprite sheet as quads draw it. It follows changes to the asset. Without one, it is a white square. */
export class Picture {
  /** Undefined while it loads. Its top row is at v = 0. */
  texture: Texture | undefined;
  sheet!: Frames;
  #image: Resource<Texture> | undefined;
  #isLive = false;
  #stopWatching: Stop | undefined;
  readonly #stops: Stop[];

  constructor(
    private readonly renderer: Renderer,
    private readonly ref: AssetRef | null,
    private readonly onChange?: () => void,
  ) {
    const follow = (): void => {
      const { sheet, texture } = this;
      this.#resolve();
      if (sheet.frames !== this.sheet.frames || sheet.info !== this.sheet.info || texture !== this.texture)
        onChange?.();
    };
    this.#stops = [renderer.game.resources.catalog.changed.on(follow), renderer.liveTexturesChanged.on(follow)];
    this.#resolve();
  }

  /** The frame's u0, v0, u1 and v1 for a quad whose corner is at its bottom left. A rotated frame needs `TURNED`. */
  uvOf({ x, y, width, height, rotated }: SheetFrame): [number, number, number, number] {
    const { width: across, height: down } = this.sheet.info;
    const [top, bottom] = [y, y + (rotated ? width : height)].map((v) => (this.#isLive ? 1 - v / down : v / down));
    return rotated ? [x / across, top, (x + height) / across, bottom] : [x / across, bottom, (x + width) / across, top];
  }

  dispose(): void {
    for (const stop of this.#stops) stop();
    this.#stopWatching?.();
    this.#image?.release();
  }

  #resolve(): void {
    const { game, blanks, liveTextures } = this.renderer;
    this.sheet = framesOf(game.resources.catalog, this.ref);
    const old = this.#image;
    const image = this.sheet.image ? game.resources.acquire(this.sheet.image, flatTextureLoader) : undefined;
    const choose = (): void => {
      const live = image && liveTextures.get(image.ref.asset);
      this.#isLive = live !== undefined;
      this.texture = !image ? blanks.white : image.status === "failed" ? blanks.missing : (live ?? image.value);
    };
    this.#stopWatching?.();
    old?.release();
    this.#image = image;
    this.#stopWatching = image?.changed.on(() => {
      choose();
      this.onChange?.();
    });
    choose();
  }
}
