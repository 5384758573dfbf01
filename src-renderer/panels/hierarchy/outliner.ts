import { Signal, type Stop } from "../../../engine/core/signal.ts";
import { ancestorsOf } from "../../state/scene-tree.ts";
import type { TreeSource } from "./tree-source.ts";

/** The open part of a tree, from top to bottom. */
export interface Rows {
  ids: string[];
  depths: number[];
}

/** Every word must be in a row's name or begin one of its kinds. After `t:` only kinds count. */
function matching(source: TreeSource, query: string): Set<string> {
  const tests = query
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const kind = word.replace(/^t:/, "");
      return (name: string, kinds: readonly string[]): boolean =>
        (kind === word && name.toLowerCase().includes(word)) ||
        // Nearly all have a transform, so it would drown a search for "tr".
        kinds.some((own) => (kind !== word || own !== "transform") && own.toLowerCase().startsWith(kind));
    });
  const found = new Set<string>();
  for (const [id, name, kinds] of source.searchable()) if (tests.every((test) => test(name, kinds))) found.add(id);
  return found;
}

/** One source's tree as the user has it: what is open, what is searched for, and where the keyboard is. */
export class Outliner {
  readonly changed = new Signal();
  /** Asks the list to scroll to a row. */
  readonly revealed = new Signal<[index: number]>();
  revision = 0;
  query = "";
  /** While searching. The other rows are their ancestors. */
  matches: ReadonlySet<string> | undefined;
  /** The row that the keys move from, and the one that a range starts at. */
  cursor: string | undefined;
  anchor: string | undefined;
  renaming: string | undefined;
  #selection: { ids: readonly string[]; set: ReadonlySet<string> } = { ids: [], set: new Set() };
  readonly #open: Set<string>;
  #rows: Rows | undefined;

  /** Top-level groups start open, and all else closed. */
  constructor(readonly source: TreeSource) {
    this.#open = new Set(
      source.childrenOf(undefined).filter((id) => source.hasChildren(id) && !source.lookOf(id).isPrefab),
    );
  }

  get rows(): Rows {
    this.#rows ??= this.#flatten();
    return this.#rows;
  }

  get selected(): ReadonlySet<string> {
    return this.#selection.set;
  }

  start(): Stop {
    const follow = (isReshaped: boolean): void => {
      if (isReshaped) this.#rows = undefined;
      const ids = this.source.selected();
      if (ids !== this.#selection.ids) {
        this.#selection = { ids, set: new Set(ids) };
        this.anchor = ids.at(-1) ?? this.anchor;
        if (ids.length > 0) this.reveal(ids);
      }
      this.#update();
    };
    follow(true);
    return this.source.subscribe(follow);
  }

  /** Undefined for a row with nothing to open. */
  isOpen(id: string): boolean | undefined {
    return this.matches || !this.source.hasChildren(id) ? undefined : this.#open.has(id);
  }

  setOpen(id: string, isOpen: boolean, { withAllBelow = false } = {}): void {
    const stack = [id];
    for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
      this.#open[isOpen ? "add" : "delete"](next);
      for (const child of withAllBelow ? this.source.childrenOf(next) : [])
        if (this.source.hasChildren(child)) stack.push(child);
    }
    this.#rows = undefined;
    this.#update();
  }

  search(query: string): void {
    this.query = query;
    this.#rows = undefined;
    if (query.trim() === "" && this.selected.size > 0) this.reveal(this.#selection.ids);
    else this.revealed.emit(0);
    this.#update();
  }

  /** Opens what covers these rows, and puts the cursor on the last. */
  reveal(ids: readonly string[]): void {
    for (const id of ancestorsOf(ids, (below) => this.source.parentOf(below))) {
      if (!this.#open.has(id)) this.#rows = undefined;
      this.#open.add(id);
    }
    this.moveCursor(ids.at(-1));
  }

  moveCursor(id: string | undefined): void {
    this.cursor = id;
    // Later, since the source may be in the middle of telling others of the same change.
    queueMicrotask(() => this.revealed.emit(this.indexOf(this.cursor)));
    this.#update();
  }

  indexOf(id: string | undefined): number {
    return id === undefined ? -1 : this.rows.ids.indexOf(id);
  }

  /** `range` reaches from the anchor, and `toggle` leaves the rest of the selection as it is. */
  choose(id: string, { range = false, toggle = false } = {}): void {
    const { ids } = this.#selection;
    const ends = [this.indexOf(this.anchor), this.indexOf(id)];
    if (range && ends[0] >= 0) {
      const between = this.rows.ids.slice(Math.min(...ends), Math.max(...ends) + 1);
      this.select([...new Set([...(toggle ? ids : []), ...between.filter((row) => this.matches?.has(row) ?? true)])]);
    } else {
      this.anchor = id;
      this.select(!toggle ? [id] : this.selected.has(id) ? ids.filter((other) => other !== id) : [...ids, id]);
    }
    this.moveCursor(id);
  }

  /** Without scrolling or opening anything. */
  select(ids: readonly string[]): void {
    this.#selection = { ids, set: new Set(ids) };
    this.source.select(ids);
  }

  /** What an action on a row applies to: the whole selection, if the row is in it. */
  along(id: string): readonly string[] {
    return this.selected.has(id) ? this.#selection.ids : [id];
  }

  rename(id: string | undefined): void {
    this.renaming = this.source.edits && id;
    if (id === undefined) this.#update();
    else this.reveal([id]);
  }

  #update(): void {
    this.revision++;
    this.changed.emit();
  }

  #flatten(): Rows {
    const { source } = this;
    const matches = this.query.trim() === "" ? undefined : matching(source, this.query);
    const open = matches ? ancestorsOf(matches, (id) => source.parentOf(id)) : this.#open;
    this.matches = matches;
    const rows: Rows = { ids: [], depths: [] };
    const stack = [{ siblings: source.childrenOf(undefined), next: 0 }];
    while (stack.length > 0) {
      const level = stack[stack.length - 1];
      const id = level.siblings[level.next++];
      if (id === undefined) stack.pop();
      else if (!matches || matches.has(id) || open.has(id)) {
        rows.ids.push(id);
        rows.depths.push(stack.length - 1);
        if (open.has(id)) stack.push({ siblings: source.childrenOf(id), next: 0 });
      }
    }
    return rows;
  }
}
