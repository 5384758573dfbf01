import { Gamepad2, Play } from "lucide-react";
import type { ReactNode } from "react";
import { play, usePlay, useSavedData } from "../../state/play.ts";
import { Empty } from "../../ui/Empty.tsx";
import { connectToGame } from "./connect.ts";

export function GamePanel(): ReactNode {
  const { run, address } = usePlay();
  if (address) {
    return (
      <iframe
        key={address}
        ref={connectToGame}
        title="Game"
        name={encodeURIComponent(useSavedData.getState().text)}
        src={address}
        allow="autoplay; fullscreen; gamepad"
        sandbox="allow-scripts allow-same-origin allow-pointer-lock"
        style={{ flex: 1, border: 0, background: "#000" }}
      />
    );
  }
  return (
    <Empty icon={Gamepad2} text="Play runs the open scene exactly as an export would, with your unsaved changes.">
      <button type="button" className="button primary" disabled={run !== undefined} onClick={play}>
        <Play /> Play Scene
      </button>
    </Empty>
  );
}
