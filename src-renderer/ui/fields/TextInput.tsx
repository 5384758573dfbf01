import { type ComponentProps, type KeyboardEvent, type ReactNode, useRef, useState } from "react";

export const MIXED = "—";

interface Props extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  isMixed?: boolean;
  /** Enter then starts a new line, or with "shift" only Shift+Enter does. Mod+Enter always ends the typing. */
  multiline?: boolean | "shift";
  onCommit(text: string): void;
}

/** Hands over what was typed on Enter or on leaving, so that typing is one edit. Escape drops it. */
export function TextInput({ value, isMixed, multiline, onCommit, onKeyDown, ...input }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  const isCancelled = useRef(false);
  const Box = (multiline ? "textarea" : "input") as "input";
  const onKey = (event: KeyboardEvent<HTMLInputElement>): void => {
    isCancelled.current = event.key === "Escape";
    const startsLine = multiline === "shift" ? event.shiftKey : multiline;
    const isDone = event.key === "Enter" && (!startsLine || event.ctrlKey || event.metaKey);
    if ((isDone || isCancelled.current) && !event.nativeEvent.isComposing) event.currentTarget.blur();
    else if (typed === undefined) onKeyDown?.(event);
  };
  return (
    <Box
      className="input"
      spellCheck={false}
      data-lines={multiline}
      {...input}
      {...(isMixed && { placeholder: MIXED })}
      value={typed ?? (isMixed ? "" : value)}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={(event) => {
        if (typed !== undefined && !isCancelled.current) onCommit(typed);
        isCancelled.current = false;
        setTyped(undefined);
        input.onBlur?.(event);
      }}
      onKeyDown={onKey}
    />
  );
}
