import {
  type ImpulseJoint,
  JointAxesMask,
  JointData,
  MotorModel,
  PrismaticImpulseJoint,
  RevoluteImpulseJoint,
  type RigidBody,
  RigidBodyDesc,
  type World,
} from "@dimforge/rapier3d-deterministic-compat";
import type { Entity } from "../../core/entity.ts";
import { identity, type Matrix, multiply, setQuaternionAxes, transformPoint } from "../../core/matrix.ts";
import { RADIANS_PER_DEGREE } from "../../core/trig.ts";
import { Vec3, type XYZ } from "../../core/vector.ts";
import type { JointValues } from "../fields.ts";
import type { Space } from "../space.ts";
import type { Bodies } from "./bodies.ts";
import { transposed } from "./pose.ts";
import { ORIGIN, rotationOf } from "./shapes.ts";
import { matches, type Signature } from "./signature.ts";

interface Told {
  handle: number;
  /** What it cannot change without being made anew, which measures its limits from the present pose. */
  build: Signature;
  drive: Signature;
}

const X_AXIS = { x: 1, y: 0, z: 0 };
/** So high that only its force limits a motor. */
const MOTOR_GAIN = 1e6;
const NO_LIMIT = 1e30;

const { LinX, LinY, LinZ, AngX, AngY, AngZ } = JointAxesMask;
/**
 * What each joint locks, along a frame whose x is its axis: in 3D, then in 2D. Locking what a 2D body cannot do anyway
 * makes Rapier's solver blow up.
 */
const LOCKS = {
  hinge: [LinX | LinY | LinZ | AngY | AngZ, LinY | LinZ],
  slider: [LinY | LinZ | AngX | AngY | AngZ, LinY | AngZ],
  ball: [LinX | LinY | LinZ, LinY | LinZ],
  fixed: [LinX | LinY | LinZ | AngX | AngY | AngZ, LinY | LinZ | AngX],
};

function dataOf({ type, length, stiffness, damping }: JointValues, isFlat: boolean): JointData {
  if (type === "rope") return JointData.rope(length, ORIGIN, ORIGIN);
  if (type === "spring") return JointData.spring(length, stiffness, damping, ORIGIN, ORIGIN);
  return JointData.generic(ORIGIN, ORIGIN, X_AXIS, LOCKS[type][Number(isFlat)]);
}

/** A rotation whose x axis is `x`. If that lies in the XY plane, so does its y axis. */
function frameAlong(x: Vec3): Matrix {
  if (x.normalize().length() === 0) x.set(1, 0, 0);
  const y = (Math.abs(x.z) < 0.9 ? new Vec3(0, 0, 1) : new Vec3(0, 1, 0)).cross(x).normalize();
  return Float64Array.of(...x.toJSON(), ...y.toJSON(), ...x.clone().cross(y).toJSON(), 0, 0, 0);
}

function frameWithin(body: RigidBody, point: XYZ, frame: Matrix): Parameters<ImpulseJoint["setLocalFrame1"]> {
  const { x, y, z, w } = body.rotation();
  const axes = identity();
  setQuaternionAxes(axes, [x, y, z, w], 0);
  const toBody = transposed(axes);
  return [
    transformPoint(toBody, new Vec3().copy(point).subtract(body.translation())),
    rotationOf(multiply(toBody, frame)),
  ];
}

/** Makes Rapier's joints follow the components. */
export class Joints {
  readonly #state = { told: new Map<Entity, Told>(), /** The body that stands for the world. */ world: Number.NaN };

  constructor(
    private readonly space: Space,
    private readonly bodies: Bodies,
  ) {
    space.game.state.track("joints", this.#state);
  }

  write(world: World): void {
    const state = this.#state;
    const { rows } = this.space.stores.joints;
    for (const entity of state.told.keys()) if (!rows.has(entity)) this.#remove(world, entity);
    if (rows.size > 0 && Number.isNaN(state.world)) state.world = world.createRigidBody(RigidBodyDesc.fixed()).handle;
    for (const [entity, values] of rows) {
      const { type, other, anchor, otherAnchor, axis, length, stiffness, damping, collide } = values;
      const holders = [this.#holderOf(entity), other && this.#holderOf(other)];
      const [own, far] = holders.map((holder) => (holder ? this.bodies.handleOf(holder) : undefined));
      const movers = holders
        .flatMap((holder) => (holder && this.space.actorOf(holder)) ?? [])
        .filter(({ body }) => body);
      const isFlat = movers.every((actor) => actor.isFlat);
      // A joint ends with either of its entities. One with no solid collider only marks a place in the world.
      if (own === undefined || own === far || !entity.active || other?.active === false) {
        this.#remove(world, entity);
        continue;
      }
      const build = [
        type,
        own,
        far,
        length,
        stiffness,
        damping,
        collide,
        isFlat,
        ...[anchor, otherAnchor, axis].flatMap((v) => v.toJSON()),
      ];
      let told = state.told.get(entity);
      if (!told || !matches(build, told.build, 0)) {
        this.#remove(world, entity);
        const joint = this.#create(
          world,
          entity,
          values,
          isFlat,
          world.getRigidBody(own),
          world.getRigidBody(far ?? state.world),
        );
        told = { handle: joint.handle, build, drive: [] };
        state.told.set(entity, told);
      }
      this.#drive(world, values, told);
    }
  }

  /** The nearest entity, from this one up, that Rapier has a body for. */
  #holderOf(entity: Entity | null): Entity | null {
    return !entity || this.bodies.handleOf(entity) !== undefined ? entity : this.#holderOf(entity.parent);
  }

  #remove(world: World, entity: Entity): void {
    const told = this.#state.told.get(entity);
    // Removing a body has removed its joints already.
    if (told && world.impulseJoints.contains(told.handle))
      world.removeImpulseJoint(world.getImpulseJoint(told.handle), true);
    this.#state.told.delete(entity);
  }

  #create(
    world: World,
    { transform }: Entity,
    values: JointValues,
    isFlat: boolean,
    own: RigidBody,
    far: RigidBody,
  ): ImpulseJoint {
    const { type, other, anchor, otherAnchor, axis } = values;
    const pivot = transform.toWorld(anchor);
    const farEnd = new Vec3().copy(
      type === "spring" || type === "rope" ? (other?.transform.toWorld(otherAnchor) ?? otherAnchor) : pivot,
    );
    const way = transform.toWorld(axis).subtract(transform.worldPosition);
    if (isFlat) {
      farEnd.z = pivot.z;
      if (type === "slider") way.z = 0;
      else way.set(0, 0, way.z < 0 ? -1 : 1);
    }
    const frame = frameAlong(way);
    const joint = world.createImpulseJoint(dataOf(values, isFlat), far, own, true);
    joint.setLocalFrame1(...frameWithin(far, farEnd, frame));
    joint.setLocalFrame2(...frameWithin(own, pivot, frame));
    joint.setContactsEnabled(values.collide);
    return joint;
  }

  #drive(world: World, { type, limited, limits, motorSpeed, motorForce }: JointValues, told: Told): void {
    const drive = [limited, limits.x, limits.y, motorSpeed, motorForce];
    if ((type !== "hinge" && type !== "slider") || matches(drive, told.drive, 0)) return;
    // Rapier's wrapper for a generic joint has no limits or motor, but these work on any handle.
    const Wrapper = type === "hinge" ? RevoluteImpulseJoint : PrismaticImpulseJoint;
    const joint = new Wrapper(world.impulseJoints.raw, world.bodies, told.handle);
    const unit = type === "hinge" ? RADIANS_PER_DEGREE : 1;
    if (limited) joint.setLimits(Math.min(limits.x, limits.y) * unit, Math.max(limits.x, limits.y) * unit);
    else if (joint.limitsEnabled()) joint.setLimits(-NO_LIMIT, NO_LIMIT);
    joint.configureMotorModel(MotorModel.ForceBased);
    joint.configureMotorVelocity(motorSpeed * unit, MOTOR_GAIN);
    joint.setMotorMaxForce(motorForce);
    joint.body1().wakeUp();
    joint.body2().wakeUp();
    told.drive = drive;
  }
}
