import "./animation.css";
import { Pause, Play, Square } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { ClipEvent } from "../../../engine/animation/clip-format.ts";
import { IconButton } from "../../ui/IconButton.tsx";

interface Props {
  duration: number;
  events: readonly ClipEvent[];
  /** From 0 to 1 through the clip. Undefined while nothing is previewed. */
  phase: number | undefined;
  setPhase(change: (phase: number | undefined) => number | undefined): void;
}

/** Plays and scrubs a preview. */
export function Transport({ duration, events, phase, setPhase }: Props): ReactNode {
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!isPlaying || duration === 0) return undefined;
    let last: number | undefined;
    let frame = requestAnimationFrame(function advance(now) {
      const step = (now - (last ?? now)) / 1000 / duration;
      last = now;
      setPhase((old = 0) => (old + step) % 1);
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, duration, setPhase]);
  const jumpTo = (wanted: number | undefined): void => {
    setPlaying(false);
    setPhase(() => wanted);
  };
  const time = `${((phase ?? 0) * duration).toFixed(2)} s`;
  return (
    <div className="transport">
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause Preview" : "Play Preview"}
        onClick={() => setPlaying(!isPlaying)}
      />
      <IconButton icon={Square} label="End Preview" disabled={phase === undefined} onClick={() => jumpTo(undefined)} />
      <div className="transport-track">
        {events.map(({ at, name }) => (
          <i key={`${at} ${name}`} title={name} style={{ left: `${Math.min(at / duration || 0, 1) * 100}%` }} />
        ))}
        <input
          type="range"
          aria-label="Time in the clip"
          aria-valuetext={time}
          max={1}
          step={0.005}
          value={phase ?? 0}
          onChange={({ target }) => jumpTo(target.valueAsNumber)}
        />
      </div>
      <span className="muted">{time}</span>
    </div>
  );
}
