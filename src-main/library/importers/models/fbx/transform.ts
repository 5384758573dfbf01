// An FBX transform has pivots, offsets and extra turns. They all fold into one position, rotation and scale.

import { Euler, type EulerOrder, Matrix4, Quaternion, Vector3 } from "three";
import { RADIANS_PER_DEGREE } from "../../../../../engine/core/trig.ts";
import type { Quad, SourceNode, Triple } from "../source.ts";
import type { FbxObject } from "./objects.ts";

export type Pose = Pick<SourceNode, "position" | "rotation" | "scale">;

/** Gives a property of three numbers, at rest or at some moment of an animation. */
export type ReadTriple = (model: FbxObject, name: string, blank: number) => Triple;

export const atRest: ReadTriple = (model, name, blank) => model.triple(name, blank);

/** FBX names the axes in the order that they turn, and three the other way round. */
const ORDERS: EulerOrder[] = ["ZYX", "YZX", "XZY", "ZXY", "YXZ", "XYZ"];

function turn([x, y, z]: Triple, order: EulerOrder = "ZYX"): Quaternion {
  return new Quaternion().setFromEuler(
    new Euler(x * RADIANS_PER_DEGREE, y * RADIANS_PER_DEGREE, z * RADIANS_PER_DEGREE, order),
  );
}

export function poseOf(model: FbxObject, read: ReadTriple): Pose {
  const vector = (name: string): Vector3 => new Vector3(...read(model, name, 0));
  const angles = read(model, "Lcl Rotation", 0);
  const rotation = model.number("RotationActive", 1)
    ? turn(read(model, "PreRotation", 0))
        .multiply(turn(angles, ORDERS[model.number("RotationOrder", 0)]))
        .multiply(turn(read(model, "PostRotation", 0)).invert())
    : turn(angles);
  const scale = read(model, "Lcl Scaling", 1);
  const [scalingPivot, rotationPivot] = [vector("ScalingPivot"), vector("RotationPivot")];
  const position = vector("ScalingOffset")
    .add(scalingPivot)
    .sub(scalingPivot.multiply(new Vector3(...scale)))
    .sub(rotationPivot)
    .applyQuaternion(rotation)
    .add(rotationPivot)
    .add(vector("RotationOffset"))
    .add(vector("Lcl Translation"));
  return { position: position.toArray(), rotation: rotation.toArray() as Quad, scale };
}

/** Moves a model's mesh, but not its children. */
export function geometricMatrix(model: FbxObject): Matrix4 {
  return new Matrix4().compose(
    new Vector3(...model.triple("GeometricTranslation", 0)),
    turn(model.triple("GeometricRotation", 0)),
    new Vector3(...model.triple("GeometricScaling", 1)),
  );
}
