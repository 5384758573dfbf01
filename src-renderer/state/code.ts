import { create } from "zustand";
import { openText } from "./documents.ts";
import { showPanel } from "./layout.ts";
import type { TextDocument } from "./text-document.ts";

interface CodeState {
  tabs: readonly TextDocument[];
  active?: TextDocument;
  /** A new object each time, so that asking for the same line again goes there again. */
  target?: { line?: number };
}

export const useCode = create<CodeState>(() => ({ tabs: [] }));

/** Opens a shader or script in the Code panel. */
export async function openCode(path: string, line?: number): Promise<void> {
  const active = await openText(path);
  useCode.setState(({ tabs }) => ({
    tabs: tabs.includes(active) ? tabs : [...tabs, active],
    active,
    target: { line },
  }));
  showPanel("code", { beside: "scene" });
}

/** Unsaved text stays in the document, to be saved or opened again. */
export function closeCode(document: TextDocument): void {
  useCode.setState(({ tabs, active }) => {
    const others = tabs.filter((tab) => tab !== document);
    return { tabs: others, active: active === document ? others.at(-1) : active };
  });
}
