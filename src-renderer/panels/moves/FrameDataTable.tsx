import "./frame-data.css";
import { type ReactNode, useMemo } from "react";
import type { FighterDefinition, Move } from "../../../engine/fighting/definition.ts";
import { measureFrameData } from "../../../engine/fighting/frame-data.ts";
import { chooseMove } from "./move-actions.ts";

const TITLES = ["Move", "Input", "Startup", "Active", "Recovery", "Total", "Damage", "On hit", "On block"];
const NONE = "–";

export function signed(frames: number): string {
  return frames > 0 ? `+${frames}` : String(frames).replace("-", "−");
}

function Advantage({ frames, note }: { frames: number | null; note?: string | false }): ReactNode {
  return (
    <td data-sign={Math.sign(frames ?? 0)}>
      {note && <span className="muted">{note} </span>}
      {frames === null ? NONE : signed(frames)}
    </td>
  );
}

export function FrameDataTable({ definition, shown }: { definition: FighterDefinition; shown: Move }): ReactNode {
  const rows = useMemo(() => measureFrameData(definition), [definition]);
  return (
    <div className="scroll">
      <table className="frame-data" aria-label="Frame data">
        <thead>
          <tr>
            {TITLES.map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name} aria-current={row.name === shown.name}>
              <th scope="row">
                <button type="button" onClick={() => chooseMove(definition.moves.get(row.name) as Move)}>
                  {row.name}
                </button>
              </th>
              <td>
                <code>{row.input}</code>
              </td>
              {(["startup", "active", "recovery", "total", "damage"] as const).map((column) => (
                <td key={column}>{row[column] ?? NONE}</td>
              ))}
              <Advantage frames={row.onHit} note={row.knocksDown && "Down"} />
              <Advantage frames={row.onBlock} />
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted frame-data-note">
        Measured by playing each move against this fighter, at close range and without scripts. Startup counts the first
        active frame.
      </p>
    </div>
  );
}
