import type { ReactNode } from "react";

interface Props {
  label: string;
  /** One for each of the things being edited. */
  values: readonly boolean[];
  onChange(value: boolean): void;
}

export function Checkbox({ label, values, onChange }: Props): ReactNode {
  const checked = values.every(Boolean);
  return (
    <input
      type="checkbox"
      aria-label={label}
      ref={(box) => {
        if (box) box.indeterminate = !checked && values.includes(true);
      }}
      checked={checked}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}
