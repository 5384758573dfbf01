import type { ReactNode } from "react";
import { useMarks } from "./marks.ts";

export function Overlay(): ReactNode {
  const { grips, icons, held, readout, box, preview } = useMarks();
  return (
    <div className="viewport-marks">
      {icons.map(({ id, name, icon: Icon, color, at, isSelected }) => (
        <div
          key={id}
          className="viewport-icon"
          title={name}
          data-entity={id}
          data-selected={isSelected}
          style={{ color, translate: `${at.x}px ${at.y}px` }}
        >
          <Icon />
        </div>
      ))}
      <svg aria-hidden="true">
        {grips.map(({ key, label, color, line, solid, area }) => (
          <g
            key={key}
            className="grip"
            data-grip={key}
            data-state={held && (held === key ? "held" : "resting")}
            style={{ color }}
          >
            <title>{label}</title>
            {area && <path className="grip-area" d={area} />}
            {(line || solid) && <path className="grip-reach" d={`${line ?? ""}${solid ?? ""}`} />}
            {line && <path className="grip-edge" d={line} />}
            {line && <path className="grip-line" d={line} />}
            {solid && <path className="grip-solid" d={solid} />}
          </g>
        ))}
      </svg>
      {box && <div className="viewport-box" style={box} />}
      {preview && (
        <figure
          className="viewport-preview"
          aria-label="Camera preview"
          style={{ left: preview.left, top: preview.top, width: preview.width, height: preview.height }}
        >
          <figcaption className="ellipsis">{preview.name}</figcaption>
        </figure>
      )}
      {readout && (
        <div className="viewport-readout" style={{ left: readout.x + 16, top: readout.y + 16 }}>
          {readout.text}
        </div>
      )}
    </div>
  );
}
