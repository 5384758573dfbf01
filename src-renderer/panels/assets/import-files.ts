import { create } from "zustand";
import { uploadFile } from "../../state/api.ts";
import { refreshAssets, useAssets } from "../../state/assets.ts";
import { notify, reportFailure } from "../../state/messages.ts";
import { ask } from "../../ui/Dialog.tsx";
import { listed } from "./file-actions.ts";
import { unusedPath } from "./folder.ts";

/** A file from outside, and its place within what was dropped or picked. */
type Incoming = readonly [place: string, file: File];

export const useCopying = create<{ copying?: { done: number; total: number; path: string; cancel(): void } }>(
  () => ({}),
);

/** Where each file goes, or undefined if the user cancels. Replacing a file keeps its id and settings. */
async function destinationsOf(incoming: readonly Incoming[], prefix: string): Promise<Incoming[] | undefined> {
  const { files } = useAssets.getState();
  const straight = incoming.map(([place, file]): Incoming => [prefix + place, file]);
  const taken = straight.map(([path]) => path).filter((path) => files.has(path));
  if (taken.length === 0) return straight;
  const text = `The project already has:\n${listed(taken)}\n\nWhatever uses a replaced file will use the new one.`;
  const answer = await ask("Replace?", text, ["Keep Both", "Replace"]);
  if (answer !== "Keep Both")
    return answer && straight.filter(([path]) => !files.has(path.replace(/\.meta$/, "")) || files.has(path));
  const tops = new Map<string, string>();
  return incoming.map(([place, file]) => {
    const top = place.includes("/") ? place.split("/")[0] : place.replace(/\.meta$/, "");
    if (!tops.has(top)) tops.set(top, unusedPath(prefix + top, [...tops.values()]));
    return [tops.get(top) + place.slice(top.length), file];
  });
}

async function copyIn(incoming: readonly Incoming[], prefix: string): Promise<void> {
  const visible = incoming.filter(([place]) => !/(^|\/)\./.test(place));
  // A .meta goes just before its file, which would otherwise be given a new one.
  const queue = (await destinationsOf(visible, prefix))?.sort(([a], [b]) => (a < b ? 1 : -1)) ?? [];
  const { files } = useAssets.getState();
  const copied: string[] = [];
  const total = queue.length;
  const cancel = (): void => void queue.splice(0);
  for (const [done, [path, file]] of queue.entries()) {
    useCopying.setState({ copying: { done, total, path, cancel } });
    await uploadFile(path, file, files.get(path)?.hash).then(() => copied.push(path), reportFailure);
  }
  useCopying.setState({ copying: undefined });
  await refreshAssets(copied);
  const results = copied.flatMap((path) => useAssets.getState().files.get(path) ?? []);
  const failures = results.filter(({ status }) => status === "failed");
  if (failures.length > 0) notify(`${failures[0].path}: ${failures[0].problems[0].message}`, "error");
  else if (copied.length === total && total > 0 && !useAssets.getState().progress?.isStopped)
    notify(`Imported ${results.length} ${results.length === 1 ? "file" : "files"}`);
}

async function filesIn(entry: FileSystemEntry): Promise<Incoming[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[][] = [];
  // A folder's entries come in batches, and an empty one is the last.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.filter(({ name }) => !name.startsWith(".")).map(filesIn))));
  }
}

/** Copies dropped files and folders into a folder under `assets/`. Call it during the drop event. */
export async function importDropped({ items }: DataTransfer, prefix: string): Promise<void> {
  const found = [...items].map((item): Incoming[] | Promise<Incoming[]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : file ? [[file.name, file]] : [];
  });
  await copyIn((await Promise.all(found)).flat(), prefix);
}

export function pickFiles(prefix: string, { wholeFolder }: { wholeFolder: boolean }): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: wholeFolder,
  });
  input.addEventListener("change", () =>
    copyIn(
      [...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]),
      prefix,
    ),
  );
  input.click();
}
