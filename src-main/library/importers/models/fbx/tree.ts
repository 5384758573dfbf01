// FBX has two more ways to inherit scale than a plain tree: along the child's own axes, and not at all (Maya's joints).

import { refuseBeyond } from "../limits.ts";
import { makeNode, type SourceNode, type Triple } from "../source.ts";
import type { FbxObject } from "./objects.ts";
import { atRest, type Pose, poseOf, type ReadTriple } from "./transform.ts";

const [ALONG_OWN_AXES, PLAINLY, NOT_AT_ALL] = [0, 1, 2];

export interface Limb {
  model: FbxObject;
  node: SourceNode;
  parent?: Limb;
  inheritance: number;
  /** Stands above `node` and undoes the parent's scale, where that is uneven and so cannot be divided out. */
  unscaler?: SourceNode;
}

function scaledBy(a: Triple, b: Triple, power: number): Triple {
  return a.map((value, axis) => value * (b[axis] || 1) ** power) as Triple;
}

/** The limb's scale with all that it has taken over from its parents. */
function carriedScale({ model, parent, inheritance, unscaler }: Limb, read: ReadTriple): Triple {
  const own = read(model, "Lcl Scaling", 1);
  return parent && unscaler && inheritance === ALONG_OWN_AXES ? scaledBy(own, carriedScale(parent, read), 1) : own;
}

/** Whether the parent's scale has a part in the limb's poses. */
export function undoesScale({ inheritance, unscaler }: Limb): boolean {
  return unscaler !== undefined || inheritance === NOT_AT_ALL;
}

/** The poses of the limb's node and of its unscaler. */
export function posesOf(limb: Limb, read: ReadTriple): [SourceNode, Pose][] {
  const { model, node, parent, inheritance, unscaler } = limb;
  const pose = poseOf(model, read);
  if (!parent || inheritance === PLAINLY || (inheritance === ALONG_OWN_AXES && !unscaler)) return [[node, pose]];
  const undone = inheritance === NOT_AT_ALL ? read(parent.model, "Lcl Scaling", 1) : carriedScale(parent, read);
  if (!unscaler) return [[node, { ...pose, scale: scaledBy(pose.scale, undone, -1) }]];
  return [
    [unscaler, { position: pose.position, rotation: [0, 0, 0, 1], scale: scaledBy([1, 1, 1], undone, -1) }],
    [node, { position: [0, 0, 0], rotation: pose.rotation, scale: carriedScale(limb, read) }],
  ];
}

/** `everUneven` tells whether an animation makes a model's scale uneven. */
export function buildTree(
  objects: readonly FbxObject[],
  everUneven: (model: FbxObject) => boolean,
): { roots: SourceNode[]; limbs: Map<FbxObject, Limb> } {
  const roots: SourceNode[] = [];
  const limbs = new Map<FbxObject, Limb>();
  const isUneven = (limb: Limb): boolean =>
    isUnevenScale(carriedScale(limb, atRest)) ||
    everUneven(limb.model) ||
    (!!limb.unscaler && limb.inheritance === ALONG_OWN_AXES);
  const add = (model: FbxObject, parent: Limb | undefined, depth: number): void => {
    if (limbs.has(model)) return;
    refuseBeyond("levels of nesting", depth);
    const inheritance = model.number("InheritType", PLAINLY);
    const isBone = model.subtype === "LimbNode" || model.subtype === "Root";
    const node = makeNode(model.name, {
      isBone,
      isHidden: model.subtype === "Mesh" && model.number("Visibility", 1) === 0,
    });
    const limb: Limb = { model, node, parent, inheritance };
    if (parent && inheritance !== PLAINLY && isUneven(parent))
      limb.unscaler = makeNode(`${model.name} unscaled`, { isBone, children: [node] });
    for (const [target, pose] of posesOf(limb, atRest)) Object.assign(target, pose);
    (parent?.node.children ?? roots).push(limb.unscaler ?? node);
    limbs.set(model, limb);
    for (const { object, property } of model.inner)
      if (object.type === "Model" && !property) add(object, limb, depth + 1);
  };
  for (const model of objects) {
    const hasParent = model.outer.some(({ object, property }) => object.type === "Model" && !property);
    if (model.type === "Model" && !hasParent) add(model, undefined, 0);
  }
  return { roots, limbs };
}

export function isUnevenScale([x, y, z]: Triple): boolean {
  return Math.abs(x - y) + Math.abs(x - z) > 1e-3 * Math.abs(x);
}
