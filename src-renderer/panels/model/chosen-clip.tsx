import type { ReactNode } from "react";
import { create } from "zustand";
import type { ClipInfo } from "../../../engine/animation/clip-format.ts";
import type { LibraryEntry, LibraryFile } from "../../../src-main/library/types.ts";

/** By the file's id, the id of the clip that its preview plays and its settings show. */
const useChoices = create<Record<string, string | undefined>>(() => ({}));

function clipsOf(file: LibraryFile | undefined): LibraryEntry[] {
  return file?.assets.filter(({ kind, data }) => kind === "clip" && data) ?? [];
}

export function chooseClip(file: LibraryFile, id: string): void {
  useChoices.setState({ [file.id]: id });
}

export function useChosenClip(file: LibraryFile | undefined): LibraryEntry | undefined {
  const chosen = useChoices((choices) => choices[file?.id ?? ""]);
  const clips = clipsOf(file);
  return clips.find(({ id }) => id === chosen) ?? clips[0];
}

export function ClipChooser({ file, label }: { file: LibraryFile; label: string }): ReactNode {
  const chosen = useChosenClip(file);
  const clips = clipsOf(file);
  if (clips.length < 2) return null;
  return (
    <div className="section-actions">
      <select
        className="input"
        aria-label={label}
        value={chosen?.id}
        onChange={({ target }) => chooseClip(file, target.value)}
      >
        {clips.map(({ id, data }) => (
          <option key={id} value={id}>
            {(data as ClipInfo).name}
          </option>
        ))}
      </select>
    </div>
  );
}
