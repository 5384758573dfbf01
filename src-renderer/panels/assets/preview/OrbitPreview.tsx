import { type ReactNode, useEffect, useRef } from "react";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { create } from "zustand";
import type { LibraryEntry } from "../../../../src-main/library/types.ts";
import { reportFailure } from "../../../state/messages.ts";
import { PreviewStage } from "./stage.ts";

/** Set while the Inspector previews a loaded asset. Sections may pose `stage.subject` and call `stage.redraw`. */
export const useOrbitPreview = create<{ shown?: { stage: PreviewStage; entry: LibraryEntry } }>(() => ({}));

/** A page may have only a few WebGL contexts, and each compiles its own programs, so all previews share one. */
let shared: PreviewStage | undefined;

function sharedStage(): PreviewStage {
  if (!shared) {
    const stage = new PreviewStage();
    stage.game.resources.changed.on(() => stage.redraw());
    shared = stage;
  }
  return shared;
}

export function OrbitPreview({ entry }: { entry: LibraryEntry }): ReactNode {
  const box = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const stage = sharedStage();
    const element = box.current as HTMLDivElement;
    element.append(stage.canvas);
    const orbit = new OrbitControls(stage.camera, stage.canvas);
    // The wheel belongs to the Inspector's scrolling.
    Object.assign(orbit, { target: stage.centre, enableZoom: false });
    orbit.addEventListener("change", () => stage.redraw());
    const fit = (): void => {
      const [width, height] = [element.clientWidth, element.clientHeight].map((side) =>
        Math.max(1, side * devicePixelRatio),
      );
      stage.resize(width, height);
      stage.redraw();
    };
    const observer = new ResizeObserver(fit);
    observer.observe(element);
    fit();
    return () => {
      observer.disconnect();
      orbit.dispose();
      stage.canvas.remove();
      stage.clear();
    };
  }, []);

  // A material's edits reach the stage through its resource.
  const subject = entry.kind === "material" ? entry.id : entry;
  useEffect(() => {
    const stage = sharedStage();
    let isWanted = true;
    const onLoaded = (): void => {
      if (!isWanted) return;
      stage.frame();
      stage.redraw();
      useOrbitPreview.setState({ shown: { stage, entry } });
    };
    stage.show(entry).then(onLoaded, reportFailure);
    return () => {
      isWanted = false;
      useOrbitPreview.setState({ shown: undefined });
    };
  }, [subject]);

  return <div ref={box} role="img" aria-label="Preview. Drag to orbit." className="preview preview-orbit" />;
}
