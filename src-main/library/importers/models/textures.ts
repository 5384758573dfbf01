import type { AssetRef } from "../../../../engine/core/assets.ts";
import { messageOf } from "../../../../engine/core/problem.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { ImportJob, ImportResult } from "../../importer.ts";
import { imageImporter, importImage } from "../image.ts";
import { cleanName } from "./names.ts";
import type { SourceImage, SourceTexture } from "./source.ts";

export type Parts = NonNullable<ImportResult["parts"]>;

/** Where one channel of a packed image comes from. It is full where there is no texture. */
export interface Channel {
  texture?: SourceTexture;
  /** 0 to 2 are red to blue. 3 is alpha, or the brightness of an image that has none. */
  channel: number;
}

interface Packed {
  ref: AssetRef | undefined;
  /** Much of it is neither clear nor solid. */
  isTranslucent: boolean;
}

interface Pixels {
  width: number;
  height: number;
  hasAlpha: boolean;
  at(u: number, v: number, channel: number): number;
}

async function decode(bytes: Uint8Array): Promise<Pixels> {
  const { Transformer } = await import("@napi-rs/image");
  const plain = (await importImage(bytes, {})).payload?.bytes as Uint8Array;
  const { width, height, colorType } = await new Transformer(plain).metadata();
  const raw = await new Transformer(plain).rawPixels();
  // The types run grey, grey with alpha, colour, colour with alpha: at 8 bits, then at 16.
  const channels = (colorType % 4) + 1;
  const depth = raw.length / (width * height * channels);
  const read = (pixel: number, channel: number): number => raw[(pixel * channels + channel + 1) * depth - 1];
  let hasAlpha = false;
  for (let pixel = 0; channels % 2 === 0 && pixel < width * height; pixel++)
    hasAlpha ||= read(pixel, channels - 1) < 255;
  const at = (u: number, v: number, channel: number): number => {
    const stored = channel === 3 ? (hasAlpha ? channels - 1 : 0) : channels > 2 ? channel : 0;
    return read(Math.floor(v * height) * width + Math.floor(u * width), stored);
  };
  return { width, height, hasAlpha, at };
}

/** Turns a model's textures into references. A texture that cannot be had is reported, and the model goes on. */
export class Textures {
  readonly #made = new Map<SourceImage, Map<string, AssetRef | undefined>>();

  constructor(
    private readonly job: ImportJob,
    private readonly parts: Parts,
    private readonly warn: (message: string) => void,
  ) {}

  /** `role` names the part if the image has no name. */
  async refer({ image, sampling }: SourceTexture, isData: boolean, role: string): Promise<AssetRef | undefined> {
    const settings: Plain = { ...(isData && { colorSpace: "linear" }), ...sampling };
    const variant = Object.values(settings).join(" ");
    // A file that suits as it is stays one asset, so that all the models that use it share one texture.
    const path = variant === "" && !image.bytes ? this.#find(image) : undefined;
    if (path && imageImporter.extensions.some((ending) => path.toLowerCase().endsWith(`.${ending}`)))
      return { asset: path };
    const made = this.#made.get(image) ?? new Map<string, AssetRef | undefined>();
    this.#made.set(image, made);
    if (!made.has(variant)) {
      const name = `${cleanName(image.name) || role}${variant && ` (${variant})`}`;
      made.set(variant, await this.#add(name, settings, () => this.#read(image)));
    }
    return made.get(variant);
  }

  /** One image whose red, green, blue and alpha come from several. */
  async pack(name: string, channels: readonly Channel[], isData: boolean): Promise<Packed> {
    let isTranslucent = false;
    const sampling = channels.find(({ texture }) => texture)?.texture?.sampling;
    const ref = await this.#add(name, { ...(isData && { colorSpace: "linear" }), ...sampling }, async () => {
      const decoded = new Map<SourceImage | undefined, Pixels>();
      for (const image of new Set(channels.map(({ texture }) => texture?.image))) {
        const bytes = image && (await this.#read(image));
        if (bytes) decoded.set(image, await decode(bytes));
      }
      if (decoded.size === 0) return undefined;
      const { width, height } = [...decoded.values()].reduce((a, b) =>
        b.width * b.height > a.width * a.height ? b : a,
      );
      const pixels = new Uint8Array(width * height * 4).fill(255);
      for (const [into, { texture, channel }] of channels.entries()) {
        const source = decoded.get(texture?.image);
        const flip = texture?.isInverted && !source?.hasAlpha ? 255 : 0;
        for (let at = 0; source && at < width * height; at++) {
          pixels[at * 4 + into] =
            flip ^ source.at(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height, channel);
        }
      }
      let partial = 0;
      for (let at = 3; at < pixels.length; at += 4) if (pixels[at] > 25 && pixels[at] < 230) partial++;
      isTranslucent = partial > (width * height) / 3;
      const { Transformer } = await import("@napi-rs/image");
      return Transformer.fromRgbaPixels(pixels, width, height).png();
    });
    return { ref, isTranslucent };
  }

  async #add(
    name: string,
    settings: Plain,
    read: () => Promise<Uint8Array | undefined>,
  ): Promise<AssetRef | undefined> {
    try {
      const bytes = await read();
      if (!bytes) return undefined;
      const { data, payload } = await importImage(bytes, settings);
      let key = `image/${name}`;
      for (let count = 2; this.parts[key]; count++) key = `image/${name} ${count}`;
      this.parts[key] = { kind: "image", data, payload };
      return this.job.refToPart(key);
    } catch (error) {
      this.warn(`The texture "${name}" is left out. ${messageOf(error)}`);
      return undefined;
    }
  }

  #find({ paths = [] }: SourceImage): string | undefined {
    for (const path of paths) {
      const found = this.job.findFile(path);
      if (found) return found;
    }
    return undefined;
  }

  async #read(image: SourceImage): Promise<Uint8Array | undefined> {
    const path = image.bytes ? undefined : this.#find(image);
    const bytes = path ? await this.job.readSide(path) : image.bytes;
    if (!bytes)
      this.warn(`The texture ${image.paths?.[0] ?? image.name} is not in the project. Copy it beside the model.`);
    return bytes;
  }
}
