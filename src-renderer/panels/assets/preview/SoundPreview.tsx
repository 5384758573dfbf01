import { Pause, Play } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import type { AssetEntry } from "../../../../engine/core/assets.ts";
import { IconButton } from "../../../ui/IconButton.tsx";
import { loadWaveform, useFileUrl, useLoaded } from "./media.ts";

const BARS = 72;
const loadBars = (entry: AssetEntry): Promise<number[]> => loadWaveform(entry, BARS);

export function SoundPreview({ entry }: { entry: AssetEntry }): ReactNode {
  const audio = useRef<HTMLAudioElement>(null);
  const url = useFileUrl(entry.file);
  const peaks = useLoaded(entry, loadBars) ?? [];
  const [isPlaying, setPlaying] = useState(false);
  const [time, setTime] = useState(0);
  const { duration } = entry.data as { duration: number };
  const barOf = (peak: number, at: number): string => `M${at + 0.5} ${-0.02 - peak}V${0.02 + peak}`;
  const bars = peaks.map(barOf);
  return (
    <div className="preview preview-sound">
      {/* biome-ignore lint/a11y/useMediaCaption: it is the user's own sound */}
      <audio
        ref={audio}
        src={url}
        onPlay={() => setPlaying(true)}
        onPause={() => setPlaying(false)}
        onTimeUpdate={({ currentTarget }) => setTime(currentTarget.currentTime)}
      />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause Sound" : "Play Sound"}
        disabled={!url}
        onClick={() => (isPlaying ? audio.current?.pause() : audio.current?.play())}
      />
      <div className="preview-wave">
        <svg viewBox={`0 -1.1 ${BARS} 2.2`} preserveAspectRatio="none" aria-hidden>
          <path d={bars.join("")} stroke="var(--muted)" />
          <path d={bars.slice(0, Math.ceil((time / duration) * BARS)).join("")} stroke="var(--accent)" />
        </svg>
        <input
          type="range"
          aria-label="Position in the sound"
          max={duration}
          step="any"
          value={time}
          onChange={({ target }) => Object.assign(audio.current ?? {}, { currentTime: target.valueAsNumber })}
        />
      </div>
    </div>
  );
}
