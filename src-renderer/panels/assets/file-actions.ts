import type { Change } from "../../../engine/document/records.ts";
import { SETTINGS_PATH } from "../../../engine/settings.ts";
import type { Transfer } from "../../../src-main/library/operations.ts";
import { api } from "../../state/api.ts";
import { fileName, refreshAssets, useAssets } from "../../state/assets.ts";
import { recordEdit } from "../../state/history.ts";
import { notify, reportFailure } from "../../state/messages.ts";
import { selectAssets, useSelection } from "../../state/selection.ts";
import { ask } from "../../ui/Dialog.tsx";
import { showUnlessMovedOn } from "../../ui/moved-on.ts";
import { filePathOf, isWithin, prefixOf, showAsset, startRenaming, unusedPath, useFolder } from "./folder.ts";
import { usersByPath, usersOf } from "./usage.ts";

const MAX_LISTED = 8;

export function listed(paths: readonly string[]): string {
  const lines = paths.slice(0, MAX_LISTED).map((path) => `• ${path === SETTINGS_PATH ? "Project Settings" : path}`);
  return [...lines, ...(paths.length > MAX_LISTED ? [`and ${paths.length - MAX_LISTED} more`] : [])].join("\n");
}

/** Tests whether a path is one of these, or inside one. */
function among(paths: readonly string[]): (path: string) => boolean {
  const set = new Set(paths);
  const isAmong = (path: string): boolean =>
    set.has(path) || (path.includes("/") && isAmong(prefixOf(path).slice(0, -1)));
  return isAmong;
}

/** The files and folders among `paths`, less those inside another. */
export function outermost(paths: readonly string[]): string[] {
  const { files, folders } = useAssets.getState();
  const isAmong = among(paths);
  return paths.filter((path) => (files.has(path) || folders.includes(path)) && !isAmong(prefixOf(path).slice(0, -1)));
}

async function move(moves: Transfer[]): Promise<void> {
  const moved = (path: string): string => {
    const { from = "", to = "" } = moves.find((each) => isWithin(path, each.from)) ?? {};
    return to + path.slice(from.length);
  };
  const { prefix } = useFolder.getState();
  await api.moveAssets({ moves });
  await refreshAssets([]);
  if (moved(prefix) !== prefix) useFolder.setState({ prefix: moved(prefix) });
  selectAssets(useSelection.getState().assets.map(moved));
}

let undoing: Promise<void> = Promise.resolve();
/** For the history: a record is a place. */
const places = {
  path: "assets",
  apply(change: Change<string>): void {
    const moves = change.map(({ before = "", after = "" }) => ({ from: before, to: after }));
    undoing = undoing.then(() => move(moves)).catch(reportFailure);
  },
};

async function moveUndoably(label: "Move" | "Rename", wanted: readonly Transfer[]): Promise<void> {
  const moves = wanted.filter(({ from, to }) => from !== to);
  if (moves.length === 0) return;
  const isRenamed = label === "Rename" && useAssets.getState().files.has(moves[0].from);
  const users = usersByPath(among(moves.map(({ from }) => from)), isRenamed);
  const warning = `These files have the old path in their text, and will need editing:\n${listed(users)}`;
  if (users.length > 0 && !(await ask(`${label} ${nameOf(moves.map(({ from }) => from))}?`, warning, [label]))) return;
  await move(moves);
  recordEdit(
    label,
    places,
    moves.map(({ from, to }) => ({ id: from, before: from, after: to })),
  );
}

function nameOf(paths: readonly string[]): string {
  return paths.length === 1 ? fileName(paths[0]) : `${paths.length} items`;
}

export function moveInto(prefix: string, paths: readonly string[]): Promise<void> {
  const movable = outermost(paths).filter((path) => !prefix.startsWith(`${path}/`));
  return moveUndoably(
    "Move",
    movable.map((from) => ({ from, to: prefix + fileName(from) })),
  );
}

/** A name typed with no extension keeps the one that the file has. */
export async function rename(from: string, typed: string): Promise<void> {
  const name = typed.trim();
  if (name.includes("/")) throw new Error("A name cannot hold a slash. Drag it to move it.");
  const extension =
    useAssets.getState().files.has(from) &&
    !/\.[a-z]\w*$/i.test(name) &&
    /(\.(scene|prefab)\.xml|\.\w+)$/i.exec(from)?.[0];
  if (name) await moveUndoably("Rename", [{ from, to: prefixOf(from) + name + (extension || "") }]);
}

export async function duplicate(paths: readonly string[]): Promise<void> {
  const made: string[] = [];
  const copies = outermost(paths).map((from) => ({ from, to: made[made.push(unusedPath(from, made)) - 1] }));
  const copying = api.copyAssets({ copies }).then(() => refreshAssets(made));
  // A search for the original's name might not find the copy.
  await showUnlessMovedOn(copying, () => (made.length === 1 ? showAsset(made[0]) : selectAssets(made)));
}

export async function trash(given: readonly string[]): Promise<void> {
  const paths = outermost(given);
  const isTrashed = among(paths);
  const users = usersOf(isTrashed);
  const text = users.length > 0 ? `These still use it, and will miss it:\n${listed(users)}` : "Nothing else uses it.";
  if (!(await ask(`Delete ${nameOf(paths)}?`, text, ["Move to Trash"]))) return;
  const gone = new Set(useSelection.getState().assets.filter((path) => isTrashed(filePathOf(path))));
  await api.trashAssets({ paths });
  selectAssets(useSelection.getState().assets.filter((path) => !gone.has(path)));
  await refreshAssets([]);
  notify(`Moved ${nameOf(paths)} to the trash`);
}

export async function createFolder(): Promise<void> {
  const path = unusedPath(`${useFolder.getState().prefix}folder`);
  const making = api.makeFolder({ path }).then(() => refreshAssets([]));
  await showUnlessMovedOn(making, () => startRenaming(path));
}
