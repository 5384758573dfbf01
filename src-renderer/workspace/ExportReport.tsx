import type { ReactNode } from "react";
import { formatProblem } from "../../engine/core/problem.ts";
import type { ExportResult } from "../../src-main/build/export.ts";
import { formatBytes } from "../ui/format-bytes.ts";

/** More rows than this would only slow the dialog. `diorama export --report` lists all. */
const MAX_ROWS = 200;

export function ExportReport({ result: { file, bytes, parts, problems } }: { result: ExportResult }): ReactNode {
  return (
    <>
      <p role="status">
        Exported {formatBytes(bytes)} to {file}
      </p>
      {problems.length > 0 && <p className="export-warnings">{problems.map(formatProblem).join("\n")}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard. */}
      <section className="export-report" aria-label="What the build holds" tabIndex={0}>
        <table>
          <thead>
            <tr>
              <th>Part</th>
              <th>Unpacked</th>
              <th>Why</th>
            </tr>
          </thead>
          <tbody>
            {parts.slice(0, MAX_ROWS).map((part) => (
              <tr key={part.name}>
                <td title={part.name}>
                  <bdi>{part.name}</bdi>
                </td>
                <td>{formatBytes(part.bytes)}</td>
                <td title={part.reason}>{part.reason}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {parts.length > MAX_ROWS && <p className="muted">And {parts.length - MAX_ROWS} smaller parts.</p>}
      </section>
    </>
  );
}
