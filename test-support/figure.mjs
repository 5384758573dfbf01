// Animated models as GLBs, for tests and benchmarks. The figure is skinned, 1.8 m tall, and faces +z.

import { Document, NodeIO } from "@gltf-transform/core";
import { BoxGeometry, Matrix4, Quaternion, Vector3 } from "three";

/** Name, parent and place in the parent. There are 52, as in a Mixamo skeleton less its end points. */
const BONES = [
  ["Hips", "", [0, 1, 0]],
  ["Spine", "Hips", [0, 0.12, 0]],
  ["Spine1", "Spine", [0, 0.12, 0]],
  ["Spine2", "Spine1", [0, 0.12, 0]],
  ["Neck", "Spine2", [0, 0.14, 0]],
  ["Head", "Neck", [0, 0.2, 0]],
  ...Object.entries({ Left: 1, Right: -1 }).flatMap(([side, x]) => [
    [`${side}UpLeg`, "Hips", [x * 0.1, -0.05, 0]],
    [`${side}Leg`, `${side}UpLeg`, [0, -0.42, 0]],
    [`${side}Foot`, `${side}Leg`, [0, -0.43, 0]],
    [`${side}Toe`, `${side}Foot`, [0, 0, 0.15]],
    [`${side}Shoulder`, "Spine2", [x * 0.08, 0.08, 0]],
    [`${side}Arm`, `${side}Shoulder`, [x * 0.14, 0, 0]],
    [`${side}ForeArm`, `${side}Arm`, [x * 0.28, 0, 0]],
    [`${side}Hand`, `${side}ForeArm`, [x * 0.26, 0, 0]],
    ...["Thumb", "Index", "Middle", "Ring", "Pinky"].flatMap((finger, row) =>
      [1, 2, 3].map((joint) => [
        side + finger + joint,
        joint === 1 ? `${side}Hand` : side + finger + (joint - 1),
        [x * 0.03, 0, joint === 1 ? (2 - row) * 0.02 : 0],
      ]),
    ),
  ]),
];

/** Each bone swings by up to `swing` radians, and the hips go `travel` metres forwards. */
const GAITS = {
  Idle: { seconds: 2, swing: 0.03, travel: 0 },
  Walk: { seconds: 1, swing: 0.25, travel: 1.5 },
  Run: { seconds: 0.5, swing: 0.45, travel: 2 },
};

function addBody(document, accessor, places) {
  const [positions, normals, joints, weights, indices] = [[], [], [], [], []];
  for (const [bone, [name, parentName]] of BONES.entries()) {
    const parent = Math.max(
      0,
      BONES.findIndex(([other]) => other === parentName),
    );
    const [from, to] = [places[parent], places[bone]];
    const width = /\d$/.test(name) && !name.startsWith("Spine") ? 0.015 : /Spine|Hips|Head/.test(name) ? 0.2 : 0.1;
    const size = to
      .clone()
      .sub(from)
      .toArray()
      .map((span) => Math.abs(span) + width);
    const { attributes, index } = new BoxGeometry(...size).translate(...from.clone().lerp(to, 0.5));
    indices.push(...index.array.map((corner) => corner + positions.length / 3));
    positions.push(...attributes.position.array);
    normals.push(...attributes.normal.array);
    for (let corner = 0; corner < attributes.position.count; corner++) {
      const point = new Vector3().fromBufferAttribute(attributes.position, corner);
      const share = point.distanceTo(to) < point.distanceTo(from) ? 0.5 : 0;
      joints.push(parent, bone, 0, 0);
      weights.push(1 - share, share, 0, 0);
    }
  }
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", Float32Array.from(positions)))
    .setAttribute("NORMAL", accessor("VEC3", Float32Array.from(normals)))
    .setAttribute("JOINTS_0", accessor("VEC4", Uint8Array.from(joints)))
    .setAttribute("WEIGHTS_0", accessor("VEC4", Float32Array.from(weights)))
    .setIndices(accessor("SCALAR", Uint16Array.from(indices)))
    .setMaterial(document.createMaterial("Suit").setBaseColorFactor([0.9, 0.3, 0.1, 1]).setMetallicFactor(0));
  return document.createMesh("Body").addPrimitive(primitive);
}

/**
 * `size` multiplies its height and `prefix` goes before each bone's name. With `armature`, the bones lie as Blender
 * leaves a Mixamo figure: in centimetres and on their back, under a node that stands them up.
 */
export function makeFigure({ size = 1, prefix = "", body = true, gaits = Object.keys(GAITS), armature = false } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor("", buffer).setType(type).setArray(array);
  const unit = armature ? 100 : 1;
  const lying = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), armature ? -Math.PI / 2 : 0);
  const top = document.createNode("Armature").setRotation(lying.clone().invert().toArray());
  const scene = document.createScene().addChild(top.setScale([1 / unit, 1 / unit, 1 / unit]));
  const nodes = new Map();
  const places = new Map();
  for (const [name, parent, offset] of BONES) {
    const place = new Vector3(...offset).multiplyScalar(size * unit);
    const node = document.createNode(prefix + name);
    if (!parent) node.setRotation(lying.toArray());
    node.setTranslation((parent ? place : place.applyQuaternion(lying)).toArray());
    (nodes.get(parent) ?? top).addChild(node);
    nodes.set(name, node);
    places.set(name, new Vector3(...offset).add(places.get(parent) ?? new Vector3()));
  }
  const binds = [...places.values()].flatMap(
    (place) =>
      new Matrix4()
        .makeScale(size * unit, size * unit, size * unit)
        .multiply(new Matrix4().makeTranslation(place.clone().negate())).elements,
  );
  const skin = document.createSkin().setInverseBindMatrices(accessor("MAT4", Float32Array.from(binds)));
  for (const node of nodes.values()) skin.addJoint(node);
  if (body)
    scene.addChild(
      document
        .createNode("Body")
        .setSkin(skin)
        .setMesh(addBody(document, accessor, [...places.values()])),
    );

  for (const name of gaits) {
    const { seconds, swing, travel } = GAITS[name];
    const phases = Array.from({ length: seconds * 30 + 1 }, (_, frame) => frame / (seconds * 30));
    const times = accessor(
      "SCALAR",
      Float32Array.from(phases, (phase) => phase * seconds),
    );
    const animation = document.createAnimation(name);
    const addTrack = (node, path, type, valueAt) => {
      const values = accessor(type, Float32Array.from(phases.flatMap((phase) => valueAt(phase).toArray())));
      const sampler = document.createAnimationSampler().setInput(times).setOutput(values);
      const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
      animation.addSampler(sampler).addChannel(channel);
    };
    for (const [at, [bone, node]] of [...nodes].entries()) {
      const axis = new Vector3(...(/Arm|Hand|Shoulder/.test(bone) ? [0, 1, 0] : [1, 0, 0]));
      addTrack(node, "rotation", "VEC4", (phase) =>
        new Quaternion(...node.getRotation()).multiply(
          new Quaternion().setFromAxisAngle(axis, swing * Math.sin(phase * 2 * Math.PI + at * 2)),
        ),
      );
    }
    addTrack(nodes.get("Hips"), "translation", "VEC3", (phase) =>
      new Vector3(0, 1 + 0.1 * swing * Math.sin(phase * 4 * Math.PI), travel * phase)
        .multiplyScalar(size * unit)
        .applyQuaternion(lying),
    );
  }
  return new NodeIO().writeBinary(document);
}

/** A green square half a metre wide, whose morph moves it six metres up over a second. */
export function makeMorphingSquare() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, numbers) =>
    document.createAccessor("", buffer).setType(type).setArray(Float32Array.from(numbers));
  const corners = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0].map((value) => value / 2);
  const lift = document.createPrimitiveTarget("lift").setAttribute(
    "POSITION",
    accessor(
      "VEC3",
      corners.map((_, at) => (at % 3 === 1 ? 6 : 0)),
    ),
  );
  const material = document.createMaterial().setBaseColorFactor([0, 0, 0, 1]).setEmissiveFactor([0, 1, 0]);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", corners))
    .addTarget(lift)
    .setMaterial(material);
  const node = document.createNode("Square").setMesh(document.createMesh().addPrimitive(primitive));
  const sampler = document
    .createAnimationSampler()
    .setInput(accessor("SCALAR", [0, 1]))
    .setOutput(accessor("SCALAR", [0, 1]));
  const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath("weights").setSampler(sampler);
  document.createAnimation("Lift").addSampler(sampler).addChannel(channel);
  document.createScene().addChild(node);
  return new NodeIO().writeBinary(document);
}
