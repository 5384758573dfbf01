/** The slot above all top-level entities. It is never anyone's child, so as a link 0 also means "none". */
export const ROOT = 0;

export const PARENT = 0;
export const FIRST_CHILD = 1;
const LAST_CHILD = 2;
const NEXT = 3;
const PREVIOUS = 4;
export const LINK_SIZE = 5;

/** Who is whose child, as linked lists in one typed array. Every change takes constant time and no walk recurses. */
export class Tree {
  links: Int32Array = new Int32Array(0);
  /** Changes whenever a slot is put somewhere, so that caches of the order can tell. */
  version = 0;

  parentOf(slot: number): number {
    return this.links[slot * LINK_SIZE + PARENT];
  }

  childrenOf(slot: number): number[] {
    const children: number[] = [];
    const { links } = this;
    for (let child = links[slot * LINK_SIZE + FIRST_CHILD]; child; child = links[child * LINK_SIZE + NEXT]) {
      children.push(child);
    }
    return children;
  }

  /** The slot after `slot` in a walk of `top` and all below it, parents first; 0 at the end. */
  after(slot: number, top: number): number {
    const { links } = this;
    const child = links[slot * LINK_SIZE + FIRST_CHILD];
    if (child) return child;
    for (let at = slot; at !== top; at = links[at * LINK_SIZE + PARENT]) {
      if (links[at * LINK_SIZE + NEXT]) return links[at * LINK_SIZE + NEXT];
    }
    return 0;
  }

  append(slot: number, parent: number): void {
    const { links } = this;
    this.version++;
    const last = links[parent * LINK_SIZE + LAST_CHILD];
    links[slot * LINK_SIZE + PARENT] = parent;
    links[slot * LINK_SIZE + PREVIOUS] = last;
    links[slot * LINK_SIZE + NEXT] = 0;
    links[last ? last * LINK_SIZE + NEXT : parent * LINK_SIZE + FIRST_CHILD] = slot;
    links[parent * LINK_SIZE + LAST_CHILD] = slot;
  }

  /** Takes `slot` out of its parent's list. It still knows that parent, so its world transform stays readable. */
  detach(slot: number): void {
    const { links } = this;
    const parent = this.parentOf(slot);
    const previous = links[slot * LINK_SIZE + PREVIOUS];
    const next = links[slot * LINK_SIZE + NEXT];
    links[previous ? previous * LINK_SIZE + NEXT : parent * LINK_SIZE + FIRST_CHILD] = next;
    links[next ? next * LINK_SIZE + PREVIOUS : parent * LINK_SIZE + LAST_CHILD] = previous;
  }
}
