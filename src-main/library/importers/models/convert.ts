// Turns what any format's reader gives into a prefab, with its meshes, materials, textures and clips as parts.

import { posix } from "node:path";
import { Box3 } from "three";
import type { ClipInfo } from "../../../../engine/animation/clip-format.ts";
import { posedPositions } from "../../../../engine/animation/pose-tables.ts";
import type { AssetRef } from "../../../../engine/core/assets.ts";
import { identity } from "../../../../engine/core/matrix.ts";
import type { Problem } from "../../../../engine/core/problem.ts";
import { isAssetRef, type Plain, runningValues } from "../../../../engine/core/values.ts";
import type { EntityRecord } from "../../../../engine/document/entity-record.ts";
import type { Bounds } from "../../../../engine/render/mesh-format.ts";
import type { ImportJob, ImportResult } from "../../importer.ts";
import { componentsIn } from "../../uses.ts";
import { convertTakes, cutClips } from "./clips.ts";
import { ownComponents, shapeAround } from "./components.ts";
import { type Placed, placeNodes, Space } from "./hierarchy.ts";
import { keyed, materialFingerprint, meshFingerprint } from "./keyed.ts";
import { convertMaterial } from "./materials.ts";
import { type BuiltMesh, buildMesh } from "./mesh.ts";
import { cleanName, compareText, uniqueNames } from "./names.ts";
import { meshToolsReady } from "./primitive.ts";
import { modelFields } from "./settings.ts";
import { makeMaterial, type ReadModel, type SourceMaterial, type SourceMesh, type SourceNode } from "./source.ts";
import { type Parts, Textures } from "./textures.ts";

/** The `info` of a model's file. */
export interface ModelInfo {
  triangles: number;
  bounds: Bounds;
  animations: number;
  skins: number;
  /** The keys by which the settings remap materials. Each is also the part `material/KEY`. */
  materials: string[];
  takes: { name: string; duration: number }[];
}

type Nodes = Map<SourceNode, Placed>;

interface MeshPart extends BuiltMesh {
  ref: AssetRef;
}

/** Past this many vertices over all instances, the rest are measured by the corners of their boxes. */
const MEASURED_VERTICES = 20_000_000;

/** Lines and points have no faces to light. */
function unlightLines(shown: readonly Placed[]): void {
  const unlit = new Map<SourceMaterial | undefined, SourceMaterial>();
  for (const { node } of shown) {
    node.materials = node.mesh?.primitives.map(({ mode, vertices }, at) => {
      const material = node.materials?.[at];
      if (!mode || material?.isUnlit || (material && vertices.normal)) return material;
      const name = `${material?.name ?? "Default"} unlit`;
      if (!unlit.has(material)) unlit.set(material, makeMaterial(name, { ...material, name, isUnlit: true }));
      return unlit.get(material);
    });
  }
}

/** A mesh is one part for each skin that it is used with. */
function addMeshes(
  shown: readonly Placed[],
  job: ImportJob,
  parts: Parts,
  build: (node: SourceNode) => BuiltMesh,
): Map<Placed, MeshPart> {
  const users = new Map<SourceMesh | undefined, Map<unknown, Placed[]>>();
  for (const at of shown) {
    const bySkin = users.get(at.node.mesh) ?? new Map<unknown, Placed[]>();
    users.set(at.node.mesh, bySkin);
    if (!bySkin.get(at.node.skin)?.push(at)) bySkin.set(at.node.skin, [at]);
  }
  const groups = [...users.values()].flatMap((bySkin) => [...bySkin.values()]);
  const meshes = new Map<Placed, MeshPart>();
  const names = uniqueNames(groups, ([{ node, id }]) => cleanName(node.mesh?.name ?? "") || id);
  const keys = keyed("mesh", names, ([{ node }]) => meshFingerprint(node.mesh as SourceMesh), job.memory);
  for (const [group, { key, name, fingerprint }] of keys) {
    const label = `mesh/${name}`;
    const mesh = { ...build(group[0].node), ref: job.refToPart(`mesh/${key}`, label) };
    const payload = { bytes: mesh.bytes, extension: "mesh" };
    parts[`mesh/${key}`] = { kind: "mesh", label, fingerprint, data: mesh.layout, payload };
    for (const at of group) meshes.set(at, mesh);
  }
  return meshes;
}

function nameMaterials(shown: readonly Placed[]): Map<SourceMaterial, string> {
  const firstUser = new Map<SourceMaterial, string>();
  for (const { node, id } of shown) {
    for (const material of node.materials ?? []) if (material && !firstUser.has(material)) firstUser.set(material, id);
  }
  return uniqueNames(
    firstUser.keys(),
    (material) => cleanName(material.name) || (firstUser.get(material) as string),
    (material) => `${firstUser.get(material)} ${material.albedo} ${material.maps.albedo?.image.name}`,
  );
}

/** The box around the model as it first stands, with its skins and morphs applied. */
function boundsOf(meshes: Map<Placed, MeshPart>, nodes: Nodes): Bounds {
  const [all, one] = [new Box3(), new Box3()];
  let budget = MEASURED_VERTICES;
  for (const [{ node, world }, { arrays, layout }] of meshes) {
    budget -= arrays.attributes.position.array.length / 3;
    const { min, max } = layout.bounds;
    const corners = Float32Array.from({ length: 24 }, (_, at) => ((at / 3) & (1 << (at % 3)) ? max : min)[at % 3]);
    const measured =
      budget > 0 ? arrays : { attributes: { position: { array: corners, size: 3 } }, index: arrays.index };
    const bones = node.skin?.bones.map((bone) => nodes.get(bone)?.world ?? identity()) ?? [];
    all.union(one.setFromArray(posedPositions(measured, world, bones, node.morphWeights ?? [])));
  }
  return all.isEmpty() ? { min: [0, 0, 0], max: [0, 0, 0] } : { min: all.min.toArray(), max: all.max.toArray() };
}

export async function importModel(job: ImportJob, read: ReadModel): Promise<ImportResult> {
  const settings = runningValues(modelFields, job.settings);
  const warnings = new Set<string>();
  const warn = (message: string): void => void warnings.add(message);
  const [model] = await Promise.all([read(job, warn), meshToolsReady()]);
  const space = new Space(model, settings);
  const nodes = placeNodes(model.roots, space);
  for (const { skin } of nodes.keys()) for (const bone of skin?.bones ?? []) bone.isBone = true;
  const shown = [...nodes.values()].filter(({ node }) => node.mesh).sort((a, b) => compareText(a.id, b.id));
  unlightLines(shown);

  const parts: Parts = {};
  const meshes = addMeshes(shown, job, parts, (node) => buildMesh(node, space.length, settings));
  const textures = new Textures(job, parts, warn);
  const materialKeys = keyed("material", nameMaterials(shown), materialFingerprint, job.memory);
  const materials = new Map<SourceMaterial | undefined, AssetRef>();
  for (const [material, { key, name, fingerprint }] of materialKeys) {
    const label = `material/${name}`;
    parts[`material/${key}`] = {
      kind: "material",
      label,
      fingerprint,
      data: await convertMaterial(material, key, textures),
    };
    const remapped = settings.materials[key];
    materials.set(material, isAssetRef(remapped) ? remapped : job.refToPart(`material/${key}`, label));
  }

  const entities = [...nodes.values()].map((at): [string, EntityRecord] => {
    const { node, name, order, parent } = at;
    const components = ownComponents(at, space.length, settings);
    const mesh = meshes.get(at);
    if (mesh) {
      const [material, ...slots] = (node.materials ?? []).map((source) => materials.get(source) ?? null);
      components.mesh = { mesh: mesh.ref };
      components.material = { material, slots };
      const bones = node.skin?.bones.map((bone) => (nodes.has(bone) ? { entity: nodes.get(bone)?.id } : null));
      if (bones) components.skin = { bones };
      else if (settings.colliders !== "none" && mesh.triangles > 0)
        components.collider = { shapes: [shapeAround(mesh.ref, mesh.layout.bounds, settings)] };
      const weights = mesh.layout.morphs?.map((morph, index) => [morph, node.morphWeights?.[index] ?? 0]);
      if (weights) components.morph = { weights: Object.fromEntries(weights) };
    }
    return [at.id, { name, parent: parent?.id, order, ...(node.isHidden && { enabled: false }), components }];
  });

  const fileName = posix.parse(job.path).name;
  const takes = convertTakes(model.clips ?? [], nodes, space);
  const clips = cutClips(takes, settings.clips, fileName);
  for (const { take } of settings.clips) {
    if (!takes.some(({ name }) => name === take))
      warn(`The settings name the animation "${take}", which the file does not have.`);
  }
  const info = {
    triangles: [...meshes.values()].reduce((sum, { triangles }) => sum + triangles, 0),
    bounds: boundsOf(meshes, nodes),
    animations: takes.length,
    skins: new Set(shown.flatMap(({ node }) => node.skin ?? [])).size,
    materials: [...materialKeys.values()].map(({ key }) => key).sort(),
    takes: takes.map(({ name, duration }) => ({ name, duration })),
  } satisfies ModelInfo;
  const problems = [...warnings].map((message): Problem => ({ severity: "warning", path: job.path, message }));

  const isAnimationOnly =
    takes.length === 1 && ![...nodes.keys()].some(({ mesh, light, camera }) => mesh || light || camera);
  const whole = isAnimationOnly ? clips.get(takes[0].name) : undefined;
  const labels = uniqueNames(clips.values(), ({ data }) => cleanName((data as ClipInfo).name));
  for (const [key, clip] of clips) {
    if (clip !== whole) parts[`clip/${key}`] = { ...clip, kind: "clip", label: `clip/${labels.get(clip)}` };
  }
  if (whole) {
    const name = settings.clips.find(({ id }) => !id)?.name || fileName;
    return { ...whole, kind: "clip", data: { ...(whole.data as Plain), name }, parts, info, problems };
  }
  // Through JSON, to drop what is undefined.
  const data = JSON.parse(JSON.stringify({ entities: Object.fromEntries(entities) }));
  return { data, components: componentsIn(entities.map(([, record]) => record)), parts, info, problems };
}
