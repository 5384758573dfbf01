import { ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/IconButton.tsx";

const ZOOMS = [1 / 16, 0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8, 12, 16];

/** The largest step that is no more than `wanted`. */
export function zoomFor(wanted: number): number {
  return ZOOMS.findLast((zoom) => zoom <= wanted) ?? ZOOMS[0];
}

export function ZoomButtons({ zoom, onChange }: { zoom: number; onChange(zoom: number): void }): ReactNode {
  const at = ZOOMS.indexOf(zoom);
  return (
    <>
      <IconButton icon={ZoomOut} label="Zoom Out" disabled={at === 0} onClick={() => onChange(ZOOMS[at - 1])} />
      <span className="muted sheet-zoom">{Math.round(zoom * 100)}%</span>
      <IconButton
        icon={ZoomIn}
        label="Zoom In"
        disabled={at === ZOOMS.length - 1}
        onClick={() => onChange(ZOOMS[at + 1])}
      />
    </>
  );
}
