import { type ReactNode, useId } from "react";

interface Props<Name extends string> {
  label: string;
  choices: readonly { name: Name; title: string; description: string; picture?: string }[];
  value: Name;
  onChange(name: Name): void;
}

/** Radio buttons as cards. */
export function Choices<Name extends string>({ label, choices, value, onChange }: Props<Name>): ReactNode {
  const group = useId();
  return (
    <fieldset className="choices" aria-label={label}>
      {choices.map(({ name, title, description, picture }) => (
        <label key={name} className="choice">
          <input type="radio" name={group} checked={name === value} onChange={() => onChange(name)} />
          {picture && <img src={picture} alt="" draggable={false} />}
          <strong>{title}</strong>
          <span className="muted">{description}</span>
        </label>
      ))}
    </fieldset>
  );
}
