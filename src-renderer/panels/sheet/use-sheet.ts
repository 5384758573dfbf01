import { useEffect, useState } from "react";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { type Frames, framesOf } from "../../../engine/render/sheet.ts";
import { readLibraryFile } from "../../state/api.ts";
import { catalog, useAssets } from "../../state/assets.ts";

export interface ShownSheet extends Frames {
  /** The image's. */
  path: string | undefined;
  /** Undefined while it loads. A maximum size can make it smaller than `info` says. */
  bitmap: ImageBitmap | undefined;
}

/** An image or sheet with its pixels. Renders again when it changes. */
export function useSheet(ref: AssetRef | null): ShownSheet {
  useAssets(({ revision }) => revision);
  const sheet = framesOf(catalog, ref);
  const { file, path } = catalog.find(sheet.image) ?? {};
  const [loaded, setLoaded] = useState<{ path?: string; bitmap: ImageBitmap }>();
  useEffect(() => {
    let isWanted = true;
    const load = async (name: string): Promise<void> => {
      const bitmap = await createImageBitmap(new Blob([await readLibraryFile(name)]));
      if (isWanted) setLoaded({ path, bitmap });
    };
    // The library reports an image that cannot be read.
    if (file) load(file).catch(() => {});
    return () => {
      isWanted = false;
    };
  }, [file, path]);
  return { ...sheet, path, bitmap: loaded?.path === path ? loaded?.bitmap : undefined };
}
