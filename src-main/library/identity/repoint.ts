// The only two cases in which the library edits a document: a copy should use the copies made with it, and a
// reference that found its file by path alone must follow that file.

import { posix } from "node:path";
import type { AssetRef } from "../../../engine/core/assets.ts";
import { isXml } from "../../../engine/document/format-of.ts";
import { printValue } from "../../../engine/document/json.ts";
import { SETTINGS_PATH } from "../../../engine/settings.ts";
import { mapXmlRefs } from "../../../engine/xml/attribute.ts";
import { hashOf } from "../../project/files.ts";
import type { Project } from "../../project/project.ts";
import { isDocument } from "../kinds.ts";

export interface Move {
  from: string;
  path: string;
  id: string;
}

export interface Copy extends Move {
  originalId: string;
}

/** Editing the text keeps every other byte as its author wrote it. */
const REFERENCE = /\{(?:\s*"(?:asset|path)"\s*:\s*"(?:[^"\\\n]|\\["\\/bfnrt]|\\u[\da-f]{4})*"\s*,?){1,2}\s*\}/gi;

async function rewrite(project: Project, path: string, map: (ref: AssetRef) => AssetRef | undefined): Promise<void> {
  const bytes = await project.read(path);
  if (!bytes) return;
  const text = Buffer.from(bytes).toString();
  let mapped = text.replace(REFERENCE, (written) => {
    const [, ...members] =
      /^(?=.*"asset"\s*:\s*("(?:[^"\\]|\\.)*"))(?=.*"path"\s*:\s*("(?:[^"\\]|\\.)*")|)/s.exec(written) ?? [];
    const [asset, hint] = members.map((member) => member && JSON.parse(member));
    const ref = asset && map({ asset, path: hint });
    return ref ? printValue(ref, "") : written;
  });
  if (isXml(path)) mapped = mapXmlRefs(mapped, map);
  if (mapped !== text && !text.includes("\n<<<<<<<")) await project.write(path, mapped, hashOf(bytes));
}

/** Looks up the file that a name means, which may be `FILE#PART`. A file's own name may hold a `#` too. */
function withPart<Found>(
  name: string | undefined,
  find: (file: string) => Found | undefined,
): [Found, string] | undefined {
  for (let end = name?.length ?? 0; name && end > 0; end = name.lastIndexOf("#", end - 1)) {
    const found = find(name.slice(0, end));
    if (found) return [found, name.slice(end)];
  }
  return undefined;
}

function refTo(target: [Move, string] | undefined): AssetRef | undefined {
  return target && { asset: target[0].id + target[1], path: target[0].path + target[1] };
}

function wayBetween(from: string, to: string): string {
  return posix.relative(posix.dirname(`/${from}`), posix.dirname(`/${to}`));
}

/** A file was copied along with a document if it lies from the document's copy as its original lies from the original. */
export async function repointCopies(
  project: Project,
  copies: readonly Copy[],
  ids: ReadonlySet<string>,
): Promise<void> {
  const byOriginal = new Map<string, Copy[]>();
  for (const copy of copies) {
    for (const key of [copy.originalId, copy.from]) if (!byOriginal.get(key)?.push(copy)) byOriginal.set(key, [copy]);
  }
  for (const user of copies) {
    const copyOf = (original: string): Copy | undefined => {
      const along = byOriginal
        .get(original)
        ?.filter(({ from, path }) => wayBetween(user.from, from) === wayBetween(user.path, path));
      return (
        along?.find((copy) => copy === user || posix.basename(copy.from) === posix.basename(copy.path)) ?? along?.[0]
      );
    };
    const map = ({ asset, path }: AssetRef): AssetRef | undefined =>
      refTo(withPart(asset, copyOf) ?? (ids.has(asset.split("#")[0]) ? undefined : withPart(path, copyOf)));
    if (isDocument(user.path)) await rewrite(project, user.path, map);
    await rewrite(project, `${user.path}.meta`, map);
  }
}

/** `meansOldPlace` tells whether a path in a document was written before the move. */
export async function followMoves(
  project: Project,
  moves: readonly Move[],
  ids: ReadonlySet<string>,
  documents: readonly string[],
  meansOldPlace: (document: string, path: string) => boolean,
): Promise<void> {
  const byOldPath = new Map(moves.map((move) => [move.from, move]));
  for (const document of [SETTINGS_PATH, ...documents]) {
    const moveOf = (from: string): Move | undefined =>
      meansOldPlace(document, from) ? byOldPath.get(from) : undefined;
    await rewrite(project, document, ({ asset, path }) =>
      ids.has(asset.split("#")[0]) ? undefined : refTo(withPart(asset, moveOf) ?? withPart(path, moveOf)),
    );
  }
}
