import { Matrix4, Quaternion, Vector3 } from "three";
import { clamp } from "../../../../../engine/core/scalar.ts";
import { RADIANS_PER_DEGREE } from "../../../../../engine/core/trig.ts";
import { once } from "../once.ts";
import { makeNode, type Quad, type ReadModel, type SourceNode, type SourceSkin } from "../source.ts";
import { type FbxMesh, type MorphChannel, readGeometry, shapeWeights } from "./geometry.ts";
import { materialReader } from "./materials.ts";
import { connect, FbxObject } from "./objects.ts";
import { childOf, numbersIn, readRecords, textIn } from "./records.ts";
import { frameRateOf, sampleTake, Take } from "./takes.ts";
import { geometricMatrix } from "./transform.ts";
import { buildTree, type Limb } from "./tree.ts";

const LIGHT_TYPES = ["point", "directional", "spot"] as const;
const IDENTITY = new Matrix4().elements;

function uprightOf(settings: FbxObject): Quad {
  const axis = (name: string, blank: number): Vector3 =>
    new Vector3().setComponent(
      clamp(settings.number(name, blank), 0, 2),
      settings.number(`${name}Sign`, 1) < 0 ? -1 : 1,
    );
  const [up, front] = [axis("UpAxis", 1), axis("FrontAxis", 2)];
  const right = up.clone().cross(front);
  if (right.lengthSq() === 0) return new Quaternion().setFromUnitVectors(up, new Vector3(0, 1, 0)).toArray() as Quad;
  return new Quaternion()
    .setFromRotationMatrix(new Matrix4().makeBasis(right, up, front))
    .invert()
    .toArray() as Quad;
}

/** Lights shine along −y and cameras look along x, so each sits in a child that turns it. */
function readLens(attribute: FbxObject): SourceNode[] {
  if (attribute.subtype === "Light") {
    const type = LIGHT_TYPES[attribute.number("LightType", 0)] ?? "point";
    const intensity = clamp(attribute.number("Intensity", 100) / 100, 0, 3);
    const angle = type === "spot" ? clamp(attribute.number("OuterAngle", 45), 1, 179) : undefined;
    const light = { type, color: attribute.triple("Color", 1), intensity, angle };
    return [makeNode("Light", { rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2], light })];
  }
  if (attribute.subtype !== "Camera") return [];
  const filmHeight = attribute.number("FilmHeight", 0.945) * 25.4;
  const fov = clamp((2 * Math.atan(filmHeight / 2 / attribute.number("FocalLength", 35))) / RADIANS_PER_DEGREE, 1, 179);
  return [makeNode("Camera", { rotation: [0, -Math.SQRT1_2, 0, Math.SQRT1_2], camera: { fov } })];
}

function skinOf({ clusters, hasLooseVertices }: FbxMesh, node: SourceNode, limbs: Map<FbxObject, Limb>): SourceSkin {
  const bones = clusters.map((cluster) => limbs.get(cluster.inside("Model")[0])?.node ?? node);
  // In the file, unlike in Autodesk's interface, this matrix already leads from the mesh to the bone.
  const inverseBinds = clusters
    .map(({ record }) => numbersIn(record, "Transform"))
    .map((given) => (given.length === 16 ? given : IDENTITY));
  return hasLooseVertices
    ? { bones: [...bones, node], inverseBinds: [...inverseBinds, IDENTITY] }
    : { bones, inverseBinds };
}

export const readFbx: ReadModel = ({ bytes }, warn) => {
  const file = readRecords(bytes);
  const scene = connect(file.root);
  const { objects, settings } = scene;
  const takes = objects.filter(({ type }) => type === "AnimationStack").map((stack) => new Take(stack, file));
  const { roots, limbs } = buildTree(objects, (model) => takes.some((take) => take.scalesUnevenly(model)));
  const header = childOf(file.root, "FBXHeaderExtension");
  const about = new FbxObject(childOf(header, "SceneInfo") ?? { name: "", values: [], children: [] });
  const materialOf = materialReader(
    objects,
    `${textIn(header, "Creator")} ${about.values("Original|ApplicationName")}`,
  );
  const meshOf = once((geometry: FbxObject) =>
    once((matrix: string) => readGeometry(geometry, new Matrix4().fromArray(JSON.parse(matrix)))),
  );

  const morphed: [SourceNode, MorphChannel][] = [];
  for (const { model, node } of limbs.values()) {
    node.children.push(...model.inside("NodeAttribute").flatMap(readLens));
    const [geometry] = model.inside("Geometry");
    if (geometry && /Surface$|^Nurbs$|^Patch$/.test(geometry.subtype))
      warn(`"${model.name}" is a NURBS surface, and is left out. Export it as polygons.`);
    const read = geometry?.subtype === "Mesh" && meshOf(geometry)(JSON.stringify(geometricMatrix(model).elements));
    if (!read) continue;
    const materials = model.inside("Material");
    node.mesh = read.mesh;
    node.materials = read.slots.map((slot) =>
      materials.length > 0 ? materialOf(materials[slot] ?? materials[0]) : undefined,
    );
    node.morphWeights = read.channels.flatMap((morph) => shapeWeights(morph, morph.channel.number("DeformPercent", 0)));
    if (read.clusters.length > 0) node.skin = skinOf(read, node, limbs);
    for (const channel of read.channels) morphed.push([node, channel]);
  }
  // Many programs write an empty take beside the real one.
  const clips = takes
    .filter(({ curves }) => curves.length > 0)
    .map((take) => sampleTake(take, frameRateOf(scene), limbs.values(), morphed));
  return {
    roots,
    clips: clips.filter(({ tracks }) => tracks.length > 0),
    metresPerUnit: (settings.number("UnitScaleFactor", 1) || 1) / 100,
    upright: uprightOf(settings),
  };
};
