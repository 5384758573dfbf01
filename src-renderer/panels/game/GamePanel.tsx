import "./game.css";
import { Gamepad2, Play, TriangleAlert } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useLayoutEffect, useRef } from "react";
import { play, stop, usePlay, usePlayOptions, usePlayStatus } from "../../state/play.ts";
import { Empty } from "../../ui/Empty.tsx";
import { useRoom } from "../../ui/use-room.ts";
import { awaitReady, connectToGame } from "./connect.ts";
import { GameToolbar, SCREENS } from "./GameToolbar.tsx";
import { Timeline } from "./Timeline.tsx";

/** The game gets a screen of the chosen size, which is shrunk if the panel is smaller. */
function GameScreen({ page, isReady, folder }: { page: string; isReady?: boolean; folder?: string }): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => awaitReady(frame.current as HTMLIFrameElement), []);
  useLayoutEffect(
    () => (isReady && folder ? connectToGame(frame.current as HTMLIFrameElement, folder) : undefined),
    [isReady, folder],
  );
  const size = usePlayOptions(({ screen }) => SCREENS[screen]);
  const isStuck = usePlayStatus((play) => play.isStuck);
  const [room = { width: Infinity, height: Infinity }, measure] = useRoom();
  const [width, height] = size ?? [];
  const style: CSSProperties =
    width && height ? { width, height, scale: `${Math.min(1, room.width / width, room.height / height)}` } : {};
  return (
    <div ref={measure} className="game-screen" hidden={!folder}>
      <iframe
        ref={frame}
        title="Game"
        src={page}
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
  const { run, build, frame } = usePlay();
  // Closing the panel ends the game.
  useEffect(
    () => () => {
      if (usePlay.getState().build) stop();
      usePlay.setState({ frame: undefined });
    },
    [],
  );
  return (
    <>
      <GameToolbar />
      {frame && <GameScreen key={frame.id} page={frame.page} isReady={frame.isReady} folder={build?.folder} />}
      {build ? (
        <Timeline />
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
