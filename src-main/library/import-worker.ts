// The entry point of the import threads.

import { Project } from "../project/project.ts";
import { Cache, type CacheRecord } from "./cache.ts";
import type { Meta } from "./identity/meta.ts";
import { importFile } from "./import-file.ts";
import { ProjectView } from "./view.ts";

export interface WorkerJob {
  folder: string;
  meta: Meta;
  /** The view's listing as JSON. It is shared, not copied, and parsed only when `key` is new. */
  listing: { key: number; bytes: SharedArrayBuffer };
}

let last: { key: number; view: ProjectView } | undefined;

export default async function importInWorker({ folder, meta, listing }: WorkerJob): Promise<CacheRecord> {
  if (last?.key !== listing.key) {
    const project = await Project.open(folder);
    const files = JSON.parse(Buffer.from(listing.bytes).toString());
    last = { key: listing.key, view: new ProjectView(project, new Cache(project), files) };
  }
  return importFile(meta, last.view);
}
