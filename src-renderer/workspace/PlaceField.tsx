import type { ReactNode } from "react";

interface Props {
  label: string;
  value: string;
  onChange(value: string): void;
  onBrowse(): void;
}

/** A place on disk, to type or to browse for. */
export function PlaceField({ label, value, onChange, onBrowse }: Props): ReactNode {
  return (
    <div className="form-field">
      <span>{label}</span>
      <div className="inline">
        <input
          className="input"
          aria-label={label}
          spellCheck={false}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
        <button type="button" className="button" onClick={onBrowse}>
          Browse…
        </button>
      </div>
    </div>
  );
}
