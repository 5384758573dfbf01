import { Maximize2 } from "lucide-react";
import type { ReactNode } from "react";
import { toggleMaximized } from "../../state/layout.ts";
import { usePlay, usePlayOptions } from "../../state/play.ts";
import { IconButton } from "../../ui/IconButton.tsx";
import { focusGame } from "./commands.ts";

/** In CSS pixels. */
export const SCREENS: Readonly<Record<string, readonly [width: number, height: number] | undefined>> = {
  "Fit Panel": undefined,
  HD: [1280, 720],
  "Full HD": [1920, 1080],
  Handheld: [1280, 800],
  Ultrawide: [2560, 1080],
  Tablet: [1024, 768],
  "Phone, Upright": [390, 844],
  "Phone, Sideways": [844, 390],
};

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export function GameToolbar(): ReactNode {
  const { screen, speed } = usePlayOptions();
  const replayPath = usePlay(({ run }) => run?.replayPath);
  return (
    <div className="toolbar game-toolbar">
      <select
        className="input"
        aria-label="Screen size"
        value={screen}
        onChange={({ target }) => usePlayOptions.setState({ screen: target.value })}
      >
        {Object.entries(SCREENS).map(([name, size]) => (
          <option key={name} value={name}>
            {size ? `${name} (${size.join(" × ")})` : name}
          </option>
        ))}
      </select>
      <select
        className="input"
        aria-label="Time scale"
        value={speed}
        onChange={({ target }) => usePlayOptions.setState({ speed: Number(target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}× speed
          </option>
        ))}
      </select>
      <span className="spacer muted ellipsis">{replayPath}</span>
      <IconButton
        icon={Maximize2}
        label="Maximize Game"
        onClick={() => {
          toggleMaximized("game");
          focusGame();
        }}
      />
    </div>
  );
}
