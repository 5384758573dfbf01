import "./profiler.css";
import { Activity, FileCode } from "lucide-react";
import { type ReactNode, useContext, useEffect, useState } from "react";
import type { Profile } from "../../../engine/live/profiler.ts";
import { toGame, usePlay } from "../../state/play.ts";
import { Empty } from "../../ui/Empty.tsx";
import { formatBytes } from "../../ui/format-bytes.ts";
import { PanelVisible } from "../../ui/panel-visibility.ts";
import { FrameChart } from "./FrameChart.tsx";
import { type Grouping, seriesOf, useProfile } from "./frames.ts";

const COLORS = ["#6c9bff", "#f2a65a", "#5ecfa0", "#e57aa8", "#b08cf0", "#58c4dd", "#d9cf5f"];
const VIEWS = { tasks: "By Task", scripts: "By Script", order: "Order" } as const;

function Order({ order }: Pick<Profile, "order">): ReactNode {
  return (
    <div className="profiler-order scroll">
      {[...new Set(order.map(({ phase }) => phase))].map((phase) => (
        <section key={phase}>
          <strong>{phase}</strong>
          <ol aria-label={phase}>
            {[...order.entries()].map(
              ([position, task]) =>
                task.phase === phase && (
                  <li key={position}>
                    {task.name}{" "}
                    {task.depends.length > 0 && <span className="muted">after {task.depends.join(", ")}</span>}
                  </li>
                ),
            )}
          </ol>
        </section>
      ))}
    </div>
  );
}

function Times({ frames, grouping }: Pick<Profile, "frames"> & { grouping: Grouping }): ReactNode {
  const [pointed, setPointed] = useState<number>();
  const frame = pointed === undefined ? undefined : frames[pointed];
  const series = seriesOf(frames, grouping);
  if (grouping === "scripts" && series.length === 0)
    return <Empty icon={FileCode} text="No script ran in these frames." />;
  // By name, so that colours hold still while close rivals swap places.
  const named = series
    .slice(0, COLORS.length)
    .map(({ name }) => name)
    .sort();
  const colors = new Map(named.map((name, at) => [name, COLORS[at]]));
  return (
    <div className="profiler-times">
      <FrameChart {...{ frames, grouping, colors, pointed }} onPoint={setPointed} />
      <div className="scroll">
        <table>
          <thead>
            <tr className="muted">
              <th>{grouping === "tasks" ? "Task" : "Script"}</th>
              <th>{frame ? "This frame" : "Mean ms"}</th>
              <th>Worst</th>
            </tr>
          </thead>
          <tbody>
            {series.map(({ name, mean, worst }) => (
              <tr key={name}>
                <td className="ellipsis">
                  <i style={{ background: colors.get(name) }} /> {name}
                </td>
                <td>{(frame ? (frame[grouping][name] ?? 0) : mean).toFixed(2)}</td>
                <td>{worst.toFixed(1)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

/** The game measures itself only while this shows. */
export function ProfilerPanel(): ReactNode {
  const isVisible = useContext(PanelVisible);
  const isRunning = usePlay((play) => play.isRunning);
  const { profile } = useProfile();
  const [view, setView] = useState<keyof typeof VIEWS>("tasks");
  useEffect(() => {
    if (!isVisible || !isRunning) return;
    useProfile.setState({ profile: undefined });
    toGame.emit({ type: "profile", isOn: true });
    return () => toGame.emit({ type: "profile", isOn: false });
  }, [isVisible, isRunning]);
  if (!profile) return <Empty icon={Activity} text="Press Play to see where each frame's time goes." />;
  const { frames, order, entities, resourceBytes } = profile;
  const { drawCalls = 0, triangles = 0 } = frames.at(-1) ?? {};
  const mean = frames.reduce((sum, { total }) => sum + total / frames.length, 0);
  const figures = {
    Frame: `${mean.toFixed(2)} ms`,
    "Draw calls": drawCalls.toLocaleString(),
    Triangles: triangles.toLocaleString(),
    Entities: entities.toLocaleString(),
    Resources: formatBytes(resourceBytes),
  };
  return (
    <>
      <div className="toolbar profiler-toolbar">
        {(Object.keys(VIEWS) as (keyof typeof VIEWS)[]).map((name) => (
          <button
            key={name}
            type="button"
            className="toggle"
            aria-pressed={view === name}
            onClick={() => setView(name)}
          >
            {VIEWS[name]}
          </button>
        ))}
        <span className="spacer" />
        {Object.entries(figures).map(([name, figure]) => (
          <span key={name} className="profiler-figure">
            <span className="muted">{name}</span> {figure}
          </span>
        ))}
      </div>
      {view === "order" ? <Order order={order} /> : <Times frames={frames} grouping={view} />}
    </>
  );
}
