import { type Problem, toProblem } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import type { ExportProgress } from "../build/export.ts";
import type { Library } from "../library/library.ts";
import type { LibraryUpdate } from "../library/types.ts";
import type { Overlay } from "../project/overlay.ts";
import { rememberProject } from "../project/preferences.ts";
import { Project } from "../project/project.ts";
import { writeScriptTypes } from "../project/script-types.ts";
import type { Host } from "./host.ts";
import { type PageRequest, PageRequests } from "./page-requests.ts";
import type { PlayServer } from "./play-server.ts";
import { listEditor, type RunningEditor } from "./running-editors.ts";

/** What the backend tells the page without being asked. */
export type BackendEvent =
  | PageRequest
  | ({ type: "library" } & LibraryUpdate)
  | { type: "folder"; isGone: boolean }
  | { type: "problem"; problem: Problem }
  | { type: "export"; progress: ExportProgress };

export interface OpenProject {
  project: Project;
  library: Library;
  overlay: Overlay;
}

/** What one editor window works with: at most one open project. */
export class Backend {
  readonly events = new Signal<[BackendEvent]>();
  readonly pageRequests = new PageRequests(this.events);
  current: OpenProject | undefined;
  /** The desktop game that was last exported for this machine. */
  exportedApp: string | undefined;
  #address: RunningEditor | undefined;
  #unlist: (() => Promise<void>) | undefined;
  #stopWatching: (() => Promise<void>) | undefined;

  constructor(
    readonly playServer: PlayServer,
    readonly host: Host | undefined,
  ) {}

  get open(): OpenProject {
    if (!this.current) throw new Error("No project is open.");
    return this.current;
  }

  async openProject(folder: string): Promise<void> {
    const project = await Project.open(folder);
    if (this.host?.showElsewhere(project.folder)) throw new Error("This project is open in another window.");
    // These bring in the engine, which the start screen has no need of.
    const [{ Library }, { watchLibrary }, { Journal }, { Overlay }] = await Promise.all([
      import("../library/library.ts"),
      import("../library/watch.ts"),
      import("../project/journal.ts"),
      import("../project/overlay.ts"),
    ]);
    await this.closeProject();
    const library = new Library(project);
    const report = (error: unknown): void => this.events.emit({ type: "problem", problem: toProblem(error, "") });
    library.changed.on((update) => {
      if (this.current?.library === library) this.events.emit({ type: "library", ...update });
    });
    this.current = { project, library, overlay: new Overlay(project, new Journal(project.folder, report)) };
    this.#stopWatching = await watchLibrary(library, report, (isGone) => this.events.emit({ type: "folder", isGone }));
    // A folder that cannot be written to is reported by its import.
    void writeScriptTypes(project.folder).catch(() => undefined);
    await rememberProject(project.folder).catch(report);
    await this.#list().catch(report);
  }

  /** Lets commands find this editor whenever it has a project open. */
  async listAt(address: RunningEditor): Promise<void> {
    this.#address = address;
    await this.#list();
  }

  async #list(): Promise<void> {
    if (this.current && this.#address) this.#unlist = await listEditor(this.current.project.folder, this.#address);
  }

  async closeProject(): Promise<void> {
    await this.#unlist?.();
    this.#unlist = undefined;
    await this.#stopWatching?.();
    this.#stopWatching = undefined;
    await this.current?.overlay.abandon();
    this.current = undefined;
    this.playServer.served = undefined;
  }
}
