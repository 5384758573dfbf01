// What a build is made of, and why each part is there.

import { relative, resolve, sep } from "node:path";
import { isInside } from "../project/files.ts";
import { ENGINE_FOLDER } from "../project/installation.ts";
import type { Project } from "../project/project.ts";
import type { Bundle } from "./bundle.ts";
import type { BuildPlan } from "./plan.ts";
import { assetPathOf } from "./project-plugin.ts";

export interface BuildPart {
  name: string;
  kind: string;
  /** Before compression. */
  bytes: number;
  reason: string;
}

/** Code is listed by project script, by package, and by folder of the engine. */
function ownerOf(project: Project, input: string): Pick<BuildPart, "name" | "kind"> | undefined {
  const file = resolve(project.folder, input);
  if (isInside(ENGINE_FOLDER, file)) {
    // The files at the top only list the rest.
    const [folder, ...rest] = relative(ENGINE_FOLDER, file).split(sep);
    return rest.length > 0 ? { name: `diorama/${folder}`, kind: "engine" } : undefined;
  }
  const name = /^.*node_modules\/(@stdlib|(?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
  if (name) return { name, kind: "library" };
  return isInside(project.assetsFolder, file) ? { name: assetPathOf(project, file), kind: "script" } : undefined;
}

function codeParts(project: Project, plan: BuildPlan, { modules }: Bundle): BuildPart[] {
  const parts = new Map<string, BuildPart>();
  const users = new Map<string, Set<string>>();
  for (const { input, bytes, imports } of modules) {
    const owner = ownerOf(project, input);
    if (!owner || bytes === 0) continue;
    parts.set(owner.name, { ...owner, bytes: bytes + (parts.get(owner.name)?.bytes ?? 0), reason: "" });
    for (const { name } of imports.flatMap((imported) => ownerOf(project, imported) ?? [])) {
      if (name !== owner.name) users.set(name, (users.get(name) ?? new Set()).add(owner.name));
    }
  }
  return [...parts.values()].map((part) => {
    const importers = [...(users.get(part.name) ?? [])].sort();
    const byCode = importers.length > 0 && `Imported by ${importers.slice(0, 3).join(", ")}`;
    const usual = part.name === "diorama/player" ? "Starts the game" : "Its components or assets are in use";
    return { ...part, reason: plan.reasons.get(part.name) || byCode || usual };
  });
}

/** The largest first. */
export function partsOf(
  project: Project,
  plan: BuildPlan,
  bundle: Bundle,
  files: ReadonlyMap<string, Uint8Array>,
): BuildPart[] {
  const counted = new Set<string | undefined>();
  const assets = new Map<string, BuildPart>();
  for (const { path, kind, data, file } of plan.manifest.assets) {
    if (kind === "script") continue;
    // A model is listed once, with all of it that is used. Files with the same bytes are stored once.
    const [name] = path.split("#");
    const reason = plan.reasons.get(path) ?? "";
    const part = assets.get(name) ?? { name, kind: name === path ? kind : "parts", bytes: 0, reason };
    part.bytes += Buffer.byteLength(JSON.stringify(data) ?? "");
    if (!counted.has(file)) part.bytes += files.get(file ?? "")?.length ?? 0;
    counted.add(file);
    assets.set(name, part);
  }
  return [...codeParts(project, plan, bundle), ...assets.values()].sort((a, b) => b.bytes - a.bytes);
}
