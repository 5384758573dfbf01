import { type ComponentProps, type ReactNode, useRef, useState } from "react";

interface Props extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  onCommit(text: string): void;
}

/** Hands over what was typed on Enter or on leaving, so that typing is one edit. Escape drops it. */
export function TextInput({ value, onCommit, ...input }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  const isCancelled = useRef(false);
  return (
    <input
      className="input"
      spellCheck={false}
      {...input}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={() => {
        if (typed !== undefined && !isCancelled.current) onCommit(typed);
        isCancelled.current = false;
        setTyped(undefined);
      }}
      onKeyDown={(event) => {
        isCancelled.current = event.key === "Escape";
        if (event.key === "Enter" || event.key === "Escape") event.currentTarget.blur();
      }}
    />
  );
}
