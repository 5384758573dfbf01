import type { AssetEntry, AssetRef } from "../../engine/core/assets.ts";
import { isEqual } from "../../engine/core/equal.ts";
import type { Manifest } from "../../engine/player/manifest.ts";
import type { Library } from "../library/library.ts";
import type { Overlay } from "../project/overlay.ts";
import { type Bundle, bundleGame } from "./bundle.ts";
import { type BuildPlan, planBuild, refuseErrors } from "./plan.ts";
import { type PlayEngine, playEngineWith } from "./play-bundle.ts";

export interface PlayUpdate {
  /** Those that are new or have changed. */
  entries: AssetEntry[];
  /** Of the new code, if there is any. */
  version?: number;
}

/** Stacks can name code from this many saves ago. */
const KEPT_VERSIONS = 20;

const codeOf = ({ scripts, componentScripts, features }: BuildPlan): string =>
  JSON.stringify([scripts.map(({ id }) => id), componentScripts.map(({ path }) => path), features]);

/** What one Play has been given: its first build, and all that has changed since. */
export class PlayBuild {
  readonly manifest: Manifest;
  /** The assets' files, in any version. */
  readonly files = new Set<string | undefined>();
  readonly bundles = new Map<number, Bundle>();
  readonly #entries = new Map<string, AssetEntry>();
  #version = 0;
  #codeNeeds: string;

  private constructor(
    readonly library: Library,
    private readonly overlay: Overlay,
    readonly engine: PlayEngine,
    plan: BuildPlan,
    bundle: Bundle,
  ) {
    // Play shows no progress, so the sizes do not matter.
    this.manifest = { ...plan.manifest, preload: Object.fromEntries(plan.firstFiles.map((file) => [file, 0])) };
    this.bundles.set(0, bundle);
    this.#codeNeeds = codeOf(plan);
    this.#takeEntries(plan);
  }

  static async make(library: Library, overlay: Overlay, scene?: AssetRef, also?: AssetRef[]): Promise<PlayBuild> {
    const plan = await planBuild(library, { overlay, scene, also });
    refuseErrors(plan.problems);
    const bundle = await bundleGame(library.project, plan, "play");
    return new PlayBuild(library, overlay, await playEngineWith(bundle.engineModules), plan, bundle);
  }

  /** `also` is what live edits refer to. Throws a `ProblemsError`, and changes nothing, if the code cannot be built. */
  async update(also: AssetRef[], hasNewCode: boolean): Promise<PlayUpdate> {
    const plan = await planBuild(this.library, { overlay: this.overlay, scene: this.manifest.scene, also });
    const scriptProblems = plan.problems.filter(({ path, severity }) => severity === "error" && /\.[jt]s$/.test(path));
    if (hasNewCode) refuseErrors(scriptProblems);
    if (scriptProblems.length > 0 || (!hasNewCode && codeOf(plan) === this.#codeNeeds))
      return { entries: this.#takeEntries(plan) };
    const bundle = await bundleGame(this.library.project, plan, "play");
    this.#codeNeeds = codeOf(plan);
    if (bundle.code === this.bundles.get(this.#version)?.code) return { entries: this.#takeEntries(plan) };
    this.bundles.set(++this.#version, bundle);
    if (this.#version > KEPT_VERSIONS) this.bundles.delete(this.#version - KEPT_VERSIONS);
    return { entries: this.#takeEntries(plan), version: this.#version };
  }

  /** The file and line of the first project code in a stack. */
  locate(stack: string): { path: string; line?: number } {
    for (const [, version, place] of stack.matchAll(/game\.js\?v=(\d+)(:\d+:\d+)/g)) {
      const problem = { severity: "error", path: "", message: "", stack: `game.js${place}` } as const;
      const { path, line } = this.bundles.get(Number(version))?.locate(problem) ?? { path: "" };
      if (path) return { path, line };
    }
    return { path: "" };
  }

  #takeEntries({ manifest }: BuildPlan): AssetEntry[] {
    const changed = manifest.assets.filter((entry) => !isEqual(entry, this.#entries.get(entry.id)));
    for (const entry of changed) {
      this.#entries.set(entry.id, entry);
      this.files.add(entry.file);
    }
    return changed;
  }
}
