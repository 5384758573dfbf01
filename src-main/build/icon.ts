import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { FileError } from "../../engine/core/problem.ts";
import type { Cache } from "../library/cache.ts";
import type { LibraryEntry } from "../library/types.ts";
import { INSTALLATION } from "../project/installation.ts";

/** A square PNG of an image, or without one of Diorama's own icon. */
export async function renderIcon(cache: Cache, image: LibraryEntry | undefined, side: number): Promise<Buffer> {
  const { ResizeFilterType, ResizeFit, Transformer } = await import("@napi-rs/image");
  if (image && !/\.(png|jpg|webp)$/.test(image.file ?? "")) {
    throw new FileError(image.path, "The game's icon must be an ordinary image, such as a PNG.");
  }
  const file = join(INSTALLATION, "assets", "icons", "icon.png");
  const picture = new Transformer(await (image?.file ? cache.readPayload(image.file) : readFile(file)));
  // A small icon is pixel art.
  const filter = picture.metadataSync().width <= 64 ? ResizeFilterType.Nearest : ResizeFilterType.Lanczos3;
  return picture.resize(side, side, filter, ResizeFit.Cover).pngSync();
}
