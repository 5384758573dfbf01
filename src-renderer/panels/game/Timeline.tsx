import { type ReactNode, useState } from "react";
import { TICKS_PER_SECOND } from "../../../engine/core/scheduler.ts";
import { toGame, usePlay, usePlayStatus } from "../../state/play.ts";
import { CommandButton } from "../../ui/IconButton.tsx";
import { followCommand, replayCommand, saveTestCommand, stepBackCommand, stepCommand } from "./commands.ts";

function clockTime(tick: number): string {
  const tenths = Math.floor((tick * 10) / TICKS_PER_SECOND);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** The run so far, to scrub through. */
export function Timeline(): ReactNode {
  usePlay();
  const status = usePlayStatus((play) => play.status);
  const { tick = 0, end = 0, swaps = [], differsAt, isBusy } = status ?? {};
  // The thumb follows the hand until the game says something newer than the request.
  const [asked, setAsked] = useState<{ tick: number; during: unknown }>();
  const isAhead = asked && (asked.during === status || isBusy);
  if (asked && !isAhead) setAsked(undefined);
  const shown = isAhead ? asked.tick : tick;
  const at = (position: number): string => `${(100 * position) / Math.max(end, position, 1)}%`;
  return (
    <div className="toolbar rewind" role="toolbar" aria-label="Play timeline" aria-busy={isBusy}>
      <CommandButton command={stepBackCommand} />
      <CommandButton command={stepCommand} />
      <div className="rewind-track">
        <div className="rewind-marks">
          <span className="rewind-past" style={{ width: at(shown) }} />
          {[...new Set(swaps)].map((swap) => (
            <span key={swap} className="rewind-mark" style={{ left: at(swap) }} />
          ))}
          {differsAt !== undefined && <span className="rewind-mark differs" style={{ left: at(differsAt) }} />}
        </div>
        <input
          type="range"
          aria-label="Tick"
          aria-valuetext={`Tick ${shown} of ${end}`}
          disabled={!status}
          max={end}
          value={shown}
          onPointerDown={() => toGame.emit({ type: "pause", isPaused: true })}
          onChange={({ target }) => {
            setAsked({ tick: target.valueAsNumber, during: status });
            toGame.emit({ type: "seek", tick: target.valueAsNumber });
          }}
        />
      </div>
      <span className="rewind-time">
        {clockTime(shown)} <span className="muted">tick {shown}</span>
      </span>
      <CommandButton command={followCommand} />
      <CommandButton command={replayCommand} />
      <CommandButton command={saveTestCommand} />
    </div>
  );
}
