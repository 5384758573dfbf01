import { uploadFile } from "../../state/api.ts";
import { refreshAssets } from "../../state/assets.ts";
import { notify } from "../../state/messages.ts";

/** Copies files into a folder under `assets/`. Those picked as a folder keep their place within it. */
export async function importFiles(files: readonly File[], prefix: string): Promise<void> {
  for (const file of files) await uploadFile(prefix + (file.webkitRelativePath || file.name), file);
  await refreshAssets();
  notify(`Imported ${files.length} ${files.length === 1 ? "file" : "files"}`);
}

export function pickFiles(prefix: string, { wholeFolder }: { wholeFolder: boolean }): void {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: wholeFolder,
  });
  input.addEventListener("change", () => importFiles([...(input.files ?? [])], prefix));
  input.click();
}
