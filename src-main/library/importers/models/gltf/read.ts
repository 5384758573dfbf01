import type { Animation, Camera, Material, Node, Skin } from "@gltf-transform/core";
import type { InstancedMesh, Light, Visibility } from "@gltf-transform/extensions";
import { Matrix4 } from "three";
import { RADIANS_PER_DEGREE } from "../../../../../engine/core/trig.ts";
import { refuseBeyond } from "../limits.ts";
import { once } from "../once.ts";
import {
  makeNode,
  type ReadModel,
  type SourceCamera,
  type SourceClip,
  type SourceLight,
  type SourceNode,
  type SourceSkin,
  type SourceTrack,
} from "../source.ts";
import { readDocument } from "./document.ts";
import { readImage, readMaterial } from "./materials.ts";
import { drawnPrimitives, floatsOf, readMesh } from "./meshes.ts";

const INTERPOLATIONS = { STEP: "step", LINEAR: "linear", CUBICSPLINE: "cubic" } as const;
/** Files give lux and candela, at exposures that they do not record. Past this a light only burns the picture out. */
const BRIGHTEST = { directional: 3, point: 20, spot: 20 };

function readLight(light: Light): SourceLight {
  const type = light.getType();
  return {
    type,
    color: light.getColor(),
    intensity: Math.min(light.getIntensity() / Math.PI, BRIGHTEST[type]),
    range: light.getRange() ?? undefined,
    angle: type === "spot" ? Math.min((light.getOuterConeAngle() * 2) / RADIANS_PER_DEGREE, 179) : undefined,
  };
}

function readCamera(camera: Camera): SourceCamera {
  const lens =
    camera.getType() === "perspective"
      ? { fov: camera.getYFov() / RADIANS_PER_DEGREE }
      : { height: camera.getYMag() * 2 };
  return { ...lens, near: camera.getZNear(), far: camera.getZFar() };
}

/** The engine batches equal meshes by itself, so instances are plain children. */
function readInstances(instances: InstancedMesh, shown: Partial<SourceNode>): SourceNode[] {
  const count = instances.listAttributes()[0]?.getCount() ?? 0;
  refuseBeyond("nodes", count);
  return Array.from({ length: count }, (_, at) => {
    const node = makeNode(`Instance ${at + 1}`, shown);
    instances.getAttribute("TRANSLATION")?.getElement(at, node.position as unknown as number[]);
    instances.getAttribute("ROTATION")?.getElement(at, node.rotation as unknown as number[]);
    instances.getAttribute("SCALE")?.getElement(at, node.scale as unknown as number[]);
    return node;
  });
}

function readClip(animation: Animation, nodeOf: (node: Node) => SourceNode): SourceClip {
  const tracks = animation.listChannels().flatMap((channel): SourceTrack[] => {
    const [target, path, sampler] = [channel.getTargetNode(), channel.getTargetPath(), channel.getSampler()];
    if (!target || !path || !sampler) return [];
    const values = floatsOf(sampler.getOutput());
    const keys = {
      node: nodeOf(target),
      interpolation: INTERPOLATIONS[sampler.getInterpolation()],
      times: floatsOf(sampler.getInput()),
    };
    if (path !== "weights") return [{ ...keys, property: path === "translation" ? "position" : path, values }];
    const morphs = keys.node.mesh?.morphs ?? [];
    return morphs.map((_, morph) => ({
      ...keys,
      property: morph,
      values: values.filter((_, at) => at % morphs.length === morph),
    }));
  });
  const duration = tracks.reduce((last, { times }) => Math.max(last, times.at(-1) ?? 0), 0);
  return { name: animation.getName(), tracks, duration };
}

export const readGltf: ReadModel = async (job) => {
  const root = (await readDocument(job)).getRoot();
  const nodeOf = once((node: Node) =>
    makeNode(node.getName(), { position: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale() }),
  );
  const imageOf = once(readImage);
  const meshOf = once(readMesh);
  const materialOf = once((material: Material | null) => (material ? readMaterial(material, imageOf) : undefined));
  const skinOf = once((skin: Skin): SourceSkin => {
    const matrices = skin.getInverseBindMatrices();
    const bones = skin.listJoints().map(nodeOf);
    return {
      bones,
      inverseBinds: bones.map((_, at) => matrices?.getElement(at, [] as number[]) ?? new Matrix4().elements),
    };
  });
  // A file of animation alone has its skeleton as a skin that no mesh uses.
  for (const skin of root.listSkins()) for (const joint of skin.listJoints()) nodeOf(joint).isBone = true;

  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  const reached = new Set(tops);
  for (const node of reached) {
    const result = nodeOf(node);
    const [mesh, skin, camera] = [node.getMesh(), node.getSkin(), node.getCamera()];
    const light = node.getExtension<Light>("KHR_lights_punctual");
    const instances = node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
    result.children = node.listChildren().map(nodeOf);
    for (const child of node.listChildren()) reached.add(child);
    result.isHidden = node.getExtension<Visibility>("KHR_node_visibility")?.getVisible() === false;
    if (light) result.light = readLight(light);
    if (camera) result.camera = readCamera(camera);
    if (!mesh) continue;
    const shown = {
      mesh: meshOf(mesh),
      materials: drawnPrimitives(mesh).map((primitive) => materialOf(primitive.getMaterial())),
      skin: skin?.listJoints().length && drawnPrimitives(mesh)[0]?.getAttribute("JOINTS_0") ? skinOf(skin) : undefined,
      morphWeights: node.getWeights().length > 0 ? node.getWeights() : mesh.getWeights(),
    };
    if (instances) result.children = result.children.concat(readInstances(instances, shown));
    else Object.assign(result, shown);
  }
  const roots = tops.map(nodeOf);
  // A file may be only a store of meshes.
  for (const mesh of root.listNodes().length === 0 ? root.listMeshes() : []) {
    const materials = drawnPrimitives(mesh).map((primitive) => materialOf(primitive.getMaterial()));
    roots.push(makeNode(mesh.getName(), { mesh: meshOf(mesh), materials }));
  }
  return { roots, clips: root.listAnimations().map((animation) => readClip(animation, nodeOf)) };
};
