import "./game.css";
import { Gamepad2, Play, TriangleAlert } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect } from "react";
import { play, stop, usePlay, usePlayOptions, usePlayStatus } from "../../state/play.ts";
import { Empty } from "../../ui/Empty.tsx";
import { useRoom } from "../../ui/use-room.ts";
import { connectToGame } from "./connect.ts";
import { GameToolbar, SCREENS } from "./GameToolbar.tsx";
import { Timeline } from "./Timeline.tsx";

/** The game gets a screen of the chosen size, which is shrunk if the panel is smaller. */
function GameScreen({ address }: { address: string }): ReactNode {
  const size = usePlayOptions(({ screen }) => SCREENS[screen]);
  const isStuck = usePlayStatus((play) => play.isStuck);
  const [room = { width: Infinity, height: Infinity }, measure] = useRoom();
  const [width, height] = size ?? [];
  const style: CSSProperties =
    width && height ? { width, height, scale: `${Math.min(1, room.width / width, room.height / height)}` } : {};
  return (
    <div ref={measure} className="game-screen">
      <iframe
        key={address}
        ref={connectToGame}
        title="Game"
        src={address}
        allow="autoplay; fullscreen; gamepad"
        sandbox="allow-scripts allow-same-origin allow-pointer-lock"
        style={{ ...style, ...(size && { left: `calc(50% - ${size[0] / 2}px)`, top: `calc(50% - ${size[1] / 2}px)` }) }}
      />
      {isStuck && (
        <div className="game-stuck" role="alert">
          <TriangleAlert className="warning" /> The game does not answer. A script may be stuck in a loop.
          <button type="button" className="button" onClick={stop}>
            Stop Game
          </button>
        </div>
      )}
    </div>
  );
}

export function GamePanel(): ReactNode {
  const { run, build } = usePlay();
  // Closing the panel ends the game.
  useEffect(() => () => void (usePlay.getState().build && stop()), []);
  return (
    <>
      <GameToolbar />
      {build ? (
        <>
          <GameScreen address={build.address} />
          <Timeline />
        </>
      ) : (
        <Empty icon={Gamepad2} text="Play runs the open scene exactly as an export would, with your unsaved changes.">
          <button type="button" className="button primary" disabled={run !== undefined} onClick={play}>
            <Play /> Play Scene
          </button>
        </Empty>
      )}
    </>
  );
}
