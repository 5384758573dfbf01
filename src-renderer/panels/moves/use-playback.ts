import { use, useEffect, useEffectEvent, useState } from "react";
import { TICK_SECONDS } from "../../../engine/core/scheduler.ts";
import type { Move } from "../../../engine/fighting/definition.ts";
import { readLibraryFile } from "../../state/api.ts";
import { catalog } from "../../state/assets.ts";
import { PanelVisible } from "../../ui/panel-visibility.ts";
import { type Moment, momentAt, type Rehearsal } from "./rehearsal.ts";
import { lengthOf } from "./tracks.ts";
import { useMoveView } from "./view-state.ts";

const SLOW_RATE = 0.25;

async function play({ sound, volume }: Moment["sounds"][number]): Promise<void> {
  const file = catalog.find(sound)?.file;
  if (!file) return;
  const audio = new Audio(URL.createObjectURL(new Blob([await readLibraryFile(file)])));
  audio.volume = Math.min(volume, 1);
  audio.onended = audio.onerror = () => URL.revokeObjectURL(audio.src);
  await audio.play();
}

/** The moment under the playhead. Playing goes by ticks, so the playhead stands still in hitstop. */
export function usePlayback(rehearsal: Rehearsal, move: Move): Moment {
  const { frame, isPlaying, isSlow } = useMoveView();
  const isRunning = use(PanelVisible) && isPlaying;
  const [tick, setTick] = useState(0);
  const { moments } = rehearsal;

  const advance = useEffectEvent((from: number, to: number): void => {
    for (let passed = from + 1; passed <= to; passed++) {
      // A file that cannot be played is already among the project's problems.
      for (const sound of moments[passed % moments.length].sounds) play(sound).catch(() => undefined);
    }
    const { fighter } = moments[to % moments.length];
    if (fighter.move === move) useMoveView.setState({ frame: fighter.frame });
    setTick(to);
  });
  useEffect(() => {
    if (!isRunning) return undefined;
    let [time, last]: [number, number?] = [-1];
    let request = requestAnimationFrame(function step(now) {
      // A long stall is not caught up with, or all its sounds would come at once.
      const ticks = Math.min((now - (last ?? now)) / 1000 / TICK_SECONDS, 4) * (isSlow ? SLOW_RATE : 1);
      const before = Math.floor(time);
      [time, last] = [time + ticks, now];
      if (Math.floor(time) > before) advance(before, Math.floor(time));
      request = requestAnimationFrame(step);
    });
    return () => {
      cancelAnimationFrame(request);
      setTick(0);
    };
  }, [isRunning, isSlow, move.name]);

  return isRunning ? moments[tick % moments.length] : momentAt(rehearsal, move, Math.min(frame, lengthOf(move)));
}
