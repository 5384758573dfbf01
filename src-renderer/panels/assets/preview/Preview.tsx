import "./preview.css";
import type { ReactNode } from "react";
import type { ImageInfo } from "../../../../engine/render/image-settings.ts";
import { framesOf } from "../../../../engine/render/sheet.ts";
import type { LibraryEntry } from "../../../../src-main/library/types.ts";
import { catalog, refTo, useAsset } from "../../../state/assets.ts";
import { AnimatedPreview } from "../../model/AnimatedPreview.tsx";
import { loadFont, useFileUrl, useLoaded } from "./media.ts";
import { OrbitPreview } from "./OrbitPreview.tsx";
import { SoundPreview } from "./SoundPreview.tsx";
import { canStage } from "./stage.ts";

type Props = { entry: LibraryEntry };

const MAX_TEXT = 2000;
/** A smaller image is enlarged, and should then show its pixels. */
const SMALL_SIDE = 128;

/** With the outline of each frame, if it is cut up. */
function ImagePreview({ entry }: Props): ReactNode {
  const { image, frames, info } = framesOf(catalog, refTo(entry));
  const picture = useAsset(image);
  const url = useFileUrl((picture?.data as ImageInfo | undefined)?.hdr ? picture?.thumbnail : picture?.file);
  const outlines = frames.map(({ x, y, width, height, rotated }) => {
    const [across, down] = rotated ? [height, width] : [width, height];
    return `M${x} ${y}h${across}v${down}h${-across}z`;
  });
  const look = Math.max(info.width, info.height) <= SMALL_SIDE ? "pixels" : undefined;
  return (
    <svg className="preview preview-image" role="img" aria-label="Preview" viewBox={`0 0 ${info.width} ${info.height}`}>
      <image href={url} width={info.width} height={info.height} preserveAspectRatio="none" data-look={look} />
      {frames.length > 1 && <path d={outlines.join("")} />}
    </svg>
  );
}

function FontPreview({ entry }: Props): ReactNode {
  const fontFamily = useLoaded(entry, loadFont);
  return (
    <div className="preview preview-font" style={{ fontFamily, color: fontFamily ? undefined : "transparent" }}>
      Bright foxes jump <small>over a dozen quick waves 0123456789</small>
    </div>
  );
}

export function Preview({ entry }: Props): ReactNode {
  const { kind, data } = entry;
  if (data === undefined) return null;
  if (kind === "model" || (kind === "clip" && !entry.path.endsWith(".clip"))) {
    return <AnimatedPreview key={entry.id} entry={entry} />;
  }
  if (canStage(entry)) return <OrbitPreview entry={entry} />;
  if (kind === "image" || kind === "sheet") return <ImagePreview entry={entry} />;
  if (kind === "sound") return <SoundPreview entry={entry} />;
  if (kind === "font") return <FontPreview entry={entry} />;
  if (kind !== "data" && kind !== "shader") return null;
  const { text, value = text } = data as { text?: string; value?: unknown };
  const shown = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  return <pre className="preview preview-text">{shown.slice(0, MAX_TEXT) + (shown.length > MAX_TEXT ? "…" : "")}</pre>;
}
