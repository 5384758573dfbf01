import { type ReactNode, useId, useLayoutEffect, useRef } from "react";

interface Props {
  label: string;
  className: string;
  children: ReactNode;
}

/** A row of tabs with buttons between them. A tab list may hold nothing but tabs, so an empty one claims them. */
export function TabList({ label, className, children }: Props): ReactNode {
  const prefix = useId();
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tabs = [...(list.current?.parentElement?.querySelectorAll('[role="tab"]') ?? [])];
    for (const [at, tab] of tabs.entries()) tab.id = prefix + at;
    list.current?.setAttribute("aria-owns", tabs.map(({ id }) => id).join(" "));
  });
  return (
    <div className={className}>
      <div ref={list} role="tablist" aria-label={label} />
      {children}
    </div>
  );
}
