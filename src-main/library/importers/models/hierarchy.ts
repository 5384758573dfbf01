// Puts a model's nodes in metres with y up, and gives each a name and an id that outlast a new export.

import { Quaternion, Vector3 } from "three";
import { identity, type Matrix, multiply, setQuaternionAxes } from "../../../../engine/core/matrix.ts";
import { damaged, refuseBeyond } from "./limits.ts";
import { cleanName, fingerprintOf, uniqueNames } from "./names.ts";
import type { ModelSettings } from "./settings.ts";
import { type Quad, type SourceModel, type SourceNode, type Triple, Z_UP } from "./source.ts";

export interface Placed {
  node: SourceNode;
  parent?: Placed;
  order: number;
  depth: number;
  /** Unlike its siblings'. */
  name: string;
  /** The names from the top down, joined by "/". */
  path: string;
  id: string;
  position: Triple;
  rotation: Quad;
  scale: Triple;
  world: Matrix;
}

/** The change from a file's space to the engine's. */
export class Space {
  /** Multiplies every length, so that nodes need no scale to be in metres. */
  readonly length: number;
  readonly #topScale: number;
  readonly #upright: Quaternion;

  constructor({ roots, metresPerUnit = 1, upright = [0, 0, 0, 1] }: SourceModel, { scale, upAxis }: ModelSettings) {
    // Blender writes centimetres by scaling its top nodes 100 times. There the two simply cancel.
    const cancels = ({ scale: [x, y, z] }: SourceNode): boolean => {
      const size = Math.log(Math.abs(x * y * z)) / 3;
      return Math.abs(size + Math.log(metresPerUnit)) < Math.abs(size);
    };
    this.#topScale = roots.filter(cancels).length * 2 > roots.length ? metresPerUnit : 1;
    this.length = (metresPerUnit / this.#topScale) * scale;
    this.#upright = new Quaternion().fromArray({ file: upright, y: [0, 0, 0, 1], z: Z_UP }[upAxis]);
  }

  /** Converts values that lie end to end. Each change is linear, so it suits the slopes of keys too. */
  convert(property: "position" | "rotation" | "scale", values: ArrayLike<number>, isTop: boolean): number[] {
    const factor =
      (property === "position" ? this.length : 1) * (isTop && property !== "rotation" ? this.#topScale : 1);
    const result = Array.from(values, (value) => value * factor);
    if (!isTop || property === "scale") return result;
    const [vector, turn] = [new Vector3(), new Quaternion()];
    for (let at = 0; at < result.length; at += property === "position" ? 3 : 4) {
      if (property === "position") vector.fromArray(result, at).applyQuaternion(this.#upright).toArray(result, at);
      else turn.fromArray(result, at).premultiply(this.#upright).toArray(result, at);
    }
    return result;
  }
}

/** Tells apart siblings of one name: first by what they show, which an artist changes less often than a place. */
function rankOf({ mesh, materials = [], children, position, rotation, scale }: SourceNode): string {
  const shown = [mesh?.name, materials.map((material) => material?.name), children.map(({ name }) => name).sort()];
  const shape = mesh?.primitives[0].vertices.position.array ?? new Float32Array();
  return `${shown} ${shape.length} ${fingerprintOf(shape.subarray(0, 300))} ${position} ${rotation} ${scale}`;
}

/** Every node of the scene, parents first. */
export function placeNodes(roots: readonly SourceNode[], space: Space): Map<SourceNode, Placed> {
  const placed = new Map<SourceNode, Placed>();
  const place = (siblings: readonly SourceNode[], parent?: Placed): void => {
    const depth = parent ? parent.depth + 1 : 0;
    refuseBeyond("levels of nesting", depth);
    refuseBeyond("nodes", placed.size + siblings.length);
    const names = uniqueNames(
      siblings,
      (node) => cleanName(node.name) || cleanName(node.mesh?.name ?? "") || "Node",
      rankOf,
    );
    for (const [order, node] of siblings.entries()) {
      if (placed.has(node)) throw damaged(`the node "${node.name}" is in the tree twice`);
      const name = names.get(node) as string;
      const position = space.convert("position", node.position, !parent) as Triple;
      const rotation = new Quaternion()
        .fromArray(space.convert("rotation", node.rotation, !parent))
        .normalize()
        .toArray() as Quad;
      const scale = space.convert("scale", node.scale, !parent) as Triple;
      const local = identity();
      setQuaternionAxes(local, rotation, 0);
      for (let at = 0; at < 9; at++) local[at] *= scale[Math.floor(at / 3)];
      local.set(position, 9);
      if (!local.every(Number.isFinite)) throw damaged(`the transform of "${name}" is not a number`);
      const world = parent ? multiply(parent.world, local) : local;
      const path = parent ? `${parent.path}/${name}` : name;
      placed.set(node, { node, parent, order, depth, name, path, id: name, position, rotation, scale, world });
    }
  };
  place(roots);
  for (const parent of placed.values()) if (parent.node.children.length > 0) place(parent.node.children, parent);

  // The highest node of a name has it as its id. The others add their parent's.
  const highest = uniqueNames(
    placed.values(),
    ({ name }) => name,
    ({ depth, path }) => `${1000 + depth} ${path}`,
  );
  const wanted = (one: Placed): string =>
    highest.get(one) === one.name ? one.name : `${one.name} in ${one.parent?.name}`;
  for (const [one, id] of uniqueNames(placed.values(), wanted, ({ path }) => path)) one.id = id;
  return placed;
}
