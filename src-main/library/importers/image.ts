import { messageOf } from "../../../engine/core/problem.ts";
import { type Plain, runningValues } from "../../../engine/core/values.ts";
import { type ImageInfo, imageFields } from "../../../engine/render/image-settings.ts";
import type { Importer, ImportResult } from "../importer.ts";

export async function importImage(bytes: Uint8Array, settings: Plain): Promise<ImportResult> {
  const { Transformer } = await import("@napi-rs/image");
  const { width, height, format } = await new Transformer(bytes).metadata().catch((error) => {
    throw new Error(`This is not a readable image: ${messageOf(error)}`);
  });
  const data: ImageInfo = { ...runningValues(imageFields, settings), width, height };
  return { data, payload: { bytes, extension: format }, info: { width, height } };
}

export const imageImporter: Importer = {
  extensions: ["png", "jpg", "jpeg"],
  kind: "image",
  version: 1,
  settings: imageFields,
  run: ({ bytes, settings }) => importImage(bytes, settings),
};
