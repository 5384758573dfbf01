import { DataTexture, LinearFilter, Texture, Vector2, type WebGLRenderer } from "three";

const PAGE_SIDE = 1024;
/** Below this many pages, nothing is ever thrown away. */
const ROOMY_PAGES = 4;

export interface AtlasSpot {
  texture: DataTexture;
  u0: number;
  v0: number;
  u1: number;
  v1: number;
}

/** Packs small pictures on shelves. When it has grown large it starts again, and its users paint what they still need. */
export class Atlas {
  /** Changes when all spots become void. */
  version = 0;
  readonly #pages: DataTexture[] = [];
  #shelves: { page: DataTexture; x: number; y: number; height: number }[] = [];
  #bottom = 0;
  #limit = ROOMY_PAGES;
  #isFresh = false;

  constructor(private readonly gl: WebGLRenderer) {}

  add(picture: ImageData): AtlasSpot {
    const { width, height } = picture;
    const shelf =
      this.#shelves.find(
        (shelf) => shelf.height >= height && shelf.height <= height * 2 && shelf.x + width <= shelf.page.image.width,
      ) ?? this.#addShelf(width, height);
    const { page, x, y } = shelf;
    shelf.x += width;
    // Not as bare bytes, which Firefox refuses to premultiply into part of a texture.
    this.gl.copyTextureToTexture(new Texture(picture), page, null, new Vector2(x, y));
    const { width: across, height: down } = page.image;
    return { texture: page, u0: x / across, v0: y / down, u1: (x + width) / across, v1: (y + height) / down };
  }

  nextFrame(): void {
    // The limit follows what one frame needs, or a screen full of large text would be painted again every frame.
    if (this.#isFresh) this.#limit = Math.max(ROOMY_PAGES, this.#pages.length * 2);
    this.#isFresh = false;
    if (this.#pages.length > this.#limit) this.clear();
  }

  clear(): void {
    for (const page of this.#pages.splice(0)) page.dispose();
    this.#shelves = [];
    this.#isFresh = true;
    this.version++;
  }

  #addShelf(width: number, least: number): { page: DataTexture; x: number; y: number; height: number } {
    const height = Math.ceil(least / 8) * 8;
    let page = this.#pages.at(-1);
    if (!page || this.#bottom + height > page.image.height || width > page.image.width) {
      page = new DataTexture(null, Math.ceil(width / PAGE_SIDE) * PAGE_SIDE, Math.max(PAGE_SIDE, height));
      Object.assign(page, { premultiplyAlpha: true, magFilter: LinearFilter, minFilter: LinearFilter });
      page.source.dataReady = false;
      page.needsUpdate = true;
      this.#pages.push(page);
      this.#bottom = 0;
    }
    this.#shelves.push({ page, x: 0, y: this.#bottom, height });
    this.#bottom += height;
    return this.#shelves[this.#shelves.length - 1];
  }
}
