import { type ReactNode, useEffect, useRef } from "react";
import type { SheetFrame } from "../../../engine/render/sheet.ts";
import type { ShownSheet } from "./use-sheet.ts";

export type Area = Pick<SheetFrame, "x" | "y" | "width" | "height">;

/** A part of a sheet's image, which styles may scale. */
export function FramePicture({
  sheet,
  area,
  className,
}: {
  sheet: ShownSheet;
  area?: Area;
  className?: string;
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { bitmap, info } = sheet;
  const { x = 0, y = 0, width = 1, height = 1 } = area ?? {};
  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    context?.clearRect(0, 0, width, height);
    if (bitmap) context?.drawImage(bitmap, -x, -y, info.width, info.height);
  }, [bitmap, info, x, y, width, height]);
  return <canvas ref={canvas} className={`frame-picture ${className ?? ""}`} width={width} height={height} />;
}
