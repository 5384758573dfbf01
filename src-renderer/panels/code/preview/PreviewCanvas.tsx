import { X } from "lucide-react";
import { type PointerEvent, type ReactNode, type RefObject, useContext, useEffect, useRef, useState } from "react";
import { scalarOf, sizeOf } from "../../../../engine/shader/uniform.ts";
import { SCENE_FIRST_MS } from "../../../state/shaders.ts";
import { IconButton } from "../../../ui/IconButton.tsx";
import { PanelVisible } from "../../../ui/panel-visibility.ts";
import { ShaderStage, type Subject } from "./stage.ts";
import { useShaderPreview } from "./state.ts";
import type { ShownProbe } from "./use-probe.ts";

interface Props {
  stage: RefObject<ShaderStage | null>;
  subject?: Subject;
  probe?: ShownProbe;
  isPlaying: boolean;
}

/** A reading waits for the GPU, so a moving picture gets only a few a second. */
const READING_MS = 80;

function formatValue(numbers: readonly number[], type: string): string {
  const scalar = scalarOf(type);
  const format = (number: number): string => {
    if (scalar === "bool") return String(number > 0.5);
    if (scalar !== "float") return String(Math.round(number));
    return number !== 0 && Math.abs(number) < 0.001 ? number.toExponential(1) : number.toFixed(3);
  };
  return numbers.slice(0, sizeOf(type)).map(format).join(", ");
}

/** The picture, with the numbers under the pointer. */
export function PreviewCanvas({ stage, subject, probe, isPlaying }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const shownProgram = useRef<unknown>(undefined);
  const isVisible = useContext(PanelVisible);
  const [point, setPoint] = useState<[u: number, v: number]>();
  const [reading, setReading] = useState<string>();
  const [hasFailed, setFailed] = useState(false);

  useEffect(() => {
    const created = new ShaderStage(container.current as HTMLElement);
    created.drawn.on(() => setFailed(created.status === "failed"));
    stage.current = created;
    return () => created.dispose();
  }, [stage]);
  useEffect(() => {
    if (!subject) return;
    const isEdit = shownProgram.current !== undefined && shownProgram.current !== subject.program;
    const show = (): void => {
      shownProgram.current = subject.program;
      stage.current?.show(subject);
    };
    if (!isEdit) return show();
    const timer = setTimeout(show, SCENE_FIRST_MS);
    return () => clearTimeout(timer);
  }, [stage, subject]);
  useEffect(() => stage.current?.play(isPlaying && isVisible), [stage, isPlaying, isVisible]);
  useEffect(() => {
    if (!point) return setReading(undefined);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const read = (): void => {
      timer = undefined;
      const numbers = stage.current?.read(...point, probe !== undefined);
      setReading(numbers && formatValue(numbers, probe?.type ?? "vec4"));
    };
    timer = setTimeout(read);
    const stop = stage.current?.drawn.on(() => {
      timer ??= setTimeout(read, READING_MS);
    });
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [stage, point, probe]);

  const follow = ({ target, buttons, nativeEvent: { offsetX, offsetY } }: PointerEvent): void => {
    const isPointing = target instanceof HTMLCanvasElement && buttons === 0;
    setPoint(isPointing ? [offsetX / target.clientWidth, offsetY / target.clientHeight] : undefined);
  };
  return (
    <div
      ref={container}
      className="shader-preview-canvas"
      role="application"
      aria-label="Shader preview"
      onPointerMove={follow}
      onPointerLeave={() => setPoint(undefined)}
    >
      {probe && (
        <div className="shader-preview-probe">
          <span className="ellipsis" role="status" aria-label="Probed">
            <span className="shader-preview-type">{probe.type}</span> {probe.text}
            {hasFailed && <span className="error"> cannot be shown here</span>}
          </span>
          <IconButton
            icon={X}
            label="Show the result"
            onClick={() => useShaderPreview.setState({ cursor: undefined })}
          />
        </div>
      )}
      {reading && (
        <output className="shader-preview-reading" aria-label="Value">
          {reading}
        </output>
      )}
    </div>
  );
}
