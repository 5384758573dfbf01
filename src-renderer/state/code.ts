import { create } from "zustand";
import { isEnginePath } from "../../engine/shader/source.ts";
import { confirmClose } from "./close-document.ts";
import { openText } from "./documents.ts";
import { showPanel } from "./layout.ts";
import type { TextDocument } from "./text-document.ts";

interface CodeState {
  tabs: readonly TextDocument[];
  active?: TextDocument;
  /** An include of the engine's, shown read-only in front of the active document. */
  engineFile?: string;
  /** A new object each time, so that asking for the same line again goes there again. */
  target?: {
    line?: number;
    column?: number;
    /** What had the keyboard when the code was asked for. */
    opener: Element | null;
  };
}

export const useCode = create<CodeState>(() => ({ tabs: [] }));

let requestCount = 0;

/** Opens a shader, a script or one of the engine's includes in the Code panel. */
export async function openCode(path: string, line?: number, column?: number): Promise<void> {
  const request = ++requestCount;
  const target = { line, column, opener: document.activeElement };
  if (isEnginePath(path)) useCode.setState({ engineFile: path, target });
  else {
    const active = await openText(path);
    const tabs = [...new Set([...useCode.getState().tabs, active])];
    // One that was slow to arrive stays behind a file that was asked for since.
    if (request !== requestCount) return useCode.setState((code) => ({ tabs, active: code.active ?? active }));
    useCode.setState({ tabs, active, engineFile: undefined, target });
  }
  showPanel("code", { beside: "scene" });
}

export async function closeCode(document: TextDocument): Promise<void> {
  if (!(await confirmClose(document))) return;
  useCode.setState(({ tabs, active }) => {
    const others = tabs.filter((tab) => tab !== document);
    return { tabs: others, active: active === document ? others.at(-1) : active, target: undefined };
  });
}
