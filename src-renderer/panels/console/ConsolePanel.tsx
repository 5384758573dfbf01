import "./console.css";
import { Ban, CircleX, Info, SquareTerminal, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { formatProblem } from "../../../engine/core/problem.ts";
import { allProblems, type LogLine, useLog, useProblems } from "../../state/messages.ts";
import { openAsset } from "../../state/open-asset.ts";
import { Empty } from "../../ui/Empty.tsx";
import { IconButton } from "../../ui/IconButton.tsx";

const ICONS = { info: Info, warning: TriangleAlert, error: CircleX };

function Line({ level, text, path, line }: Omit<LogLine, "key">): ReactNode {
  const Icon = ICONS[level];
  return (
    <div className="console-line">
      <Icon className={level === "info" ? "muted" : level} />
      <span className="console-text">{text}</span>
      {path && (
        <button type="button" className="console-source" onClick={() => openAsset(path, line)}>
          {line ? `${path}:${line}` : path}
        </button>
      )}
    </div>
  );
}

export function ConsolePanel(): ReactNode {
  const problems = allProblems(useProblems());
  const { lines } = useLog();
  if (problems.length + lines.length === 0)
    return <Empty icon={SquareTerminal} text="No problems. What the game logs appears here." />;
  return (
    <>
      <div className="toolbar">
        <span className="muted spacer">
          {problems.length} {problems.length === 1 ? "problem" : "problems"}
        </span>
        <IconButton icon={Ban} label="Clear Log" onClick={() => useLog.setState({ lines: [] })} />
      </div>
      <div className="scroll" role="log">
        {problems.map((problem) => (
          <Line
            key={formatProblem(problem)}
            level={problem.severity}
            text={problem.message}
            path={problem.path}
            line={problem.line}
          />
        ))}
        {lines.map(({ key, ...line }) => (
          <Line key={key} {...line} />
        ))}
      </div>
    </>
  );
}
