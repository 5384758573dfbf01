import "./console.css";
import { Ban, CircleX, Info, SquareTerminal, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { formatProblem } from "../../../engine/core/problem.ts";
import type { LogLevel } from "../../../engine/player/console.ts";
import { allProblems, type LogLine, useLog, useProblems } from "../../state/messages.ts";
import { openAsset } from "../../state/open-asset.ts";
import { Empty } from "../../ui/Empty.tsx";
import { IconButton } from "../../ui/IconButton.tsx";

const LEVELS = {
  error: { Icon: CircleX, title: "Errors" },
  warning: { Icon: TriangleAlert, title: "Warnings" },
  info: { Icon: Info, title: "Logs" },
};

const Line = memo(({ level, text, path, line, count = 1 }: Omit<LogLine, "key">): ReactNode => {
  const { Icon } = LEVELS[level];
  return (
    <div className="console-line">
      <Icon className={level === "info" ? "muted" : level} />
      {count > 1 && <span className="console-count">{count.toLocaleString()}</span>}
      <span className="console-text">{text}</span>
      {path && (
        <button type="button" className="console-source" onClick={() => openAsset(path, line)}>
          {line ? `${path}:${line}` : path}
        </button>
      )}
    </div>
  );
});

export function ConsolePanel(): ReactNode {
  const problems = allProblems(useProblems());
  const { lines } = useLog();
  const [filter, setFilter] = useState("");
  const [hidden, setHidden] = useState<Partial<Record<LogLevel, boolean>>>({});
  const box = useRef<HTMLDivElement>(null);
  const staysAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (staysAtEnd.current && lines.length > 0) box.current?.scrollTo(0, box.current.scrollHeight);
  }, [lines]);
  const all = [
    ...problems.map((problem) => {
      const { severity: level, message: text, path, line } = problem;
      return { key: formatProblem(problem), level, text, path, line };
    }),
    ...lines,
  ];
  if (all.length === 0) return <Empty icon={SquareTerminal} text="No problems. What the game logs appears here." />;
  const wanted = filter.trim().toLowerCase();
  const shown = all.filter(
    ({ level, text, path = "" }) => !hidden[level] && (!wanted || `${text} ${path}`.toLowerCase().includes(wanted)),
  );
  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          className="input console-filter"
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        {(Object.keys(LEVELS) as LogLevel[]).map((level) => {
          const { Icon, title } = LEVELS[level];
          return (
            <button
              key={level}
              type="button"
              className="toggle"
              aria-label={title}
              aria-pressed={!hidden[level]}
              onClick={() => setHidden({ ...hidden, [level]: !hidden[level] })}
            >
              <Icon className={level === "info" ? "muted" : level} />{" "}
              {all.filter((line) => line.level === level).length}
            </button>
          );
        })}
        <span className="spacer" />
        <IconButton icon={Ban} label="Clear Log" onClick={() => useLog.setState({ lines: [] })} />
      </div>
      <div
        ref={box}
        className="scroll"
        role="log"
        onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
          staysAtEnd.current = scrollHeight - scrollTop - clientHeight < 40;
        }}
      >
        {shown.map(({ key, ...line }) => (
          <Line key={key} {...line} />
        ))}
        {shown.length === 0 && <p className="muted console-line">No line matches the filter.</p>}
      </div>
    </>
  );
}
