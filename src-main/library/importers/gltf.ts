import { posix } from "node:path";
import type { Document, GLTF, Material, Mesh, Node, Texture } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { AssetKind, AssetRef } from "../../../engine/core/assets.ts";
import { formatColor, linearToSrgb } from "../../../engine/core/color.ts";
import { eulerOf, identity, setQuaternionAxes } from "../../../engine/core/matrix.ts";
import type { EntityRecord } from "../../../engine/document/entity-record.ts";
import { parseJson } from "../../../engine/document/json.ts";
import { type MeshArray, packMesh } from "../../../engine/render/mesh-format.ts";
import { decodeText } from "../../project/files.ts";
import type { ImportedAsset, Importer, ImportJob, ImportResult } from "../importer.ts";
import { componentsIn } from "../uses.ts";
import { importImage } from "./image.ts";

const ATTRIBUTES = {
  position: ["POSITION", 3, 0],
  normal: ["NORMAL", 3, 0],
  uv: ["TEXCOORD_0", 2, 0],
  color: ["COLOR_0", 4, 1],
} as const;
const TRIANGLES = 4;

async function readDocument(job: ImportJob): Promise<Document> {
  const { WebIO, Logger } = await import("@gltf-transform/core");
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const view = new DataView(job.bytes.buffer, job.bytes.byteOffset, job.bytes.byteLength);
  const isBinary = decodeText(job.bytes.subarray(0, 4)) === "glTF";
  const jsonEnd = isBinary ? 20 + view.getUint32(12, true) : undefined;
  const json = parseJson(job.path, decodeText(job.bytes.subarray(isBinary ? 20 : 0, jsonEnd))) as GLTF.IGLTF;
  const resources: Record<string, Uint8Array<ArrayBuffer>> = jsonEnd
    ? { "@glb.bin": new Uint8Array(job.bytes.subarray(jsonEnd + 8)) }
    : {};
  for (const { uri } of [...(json.buffers ?? []), ...(json.images ?? [])]) {
    if (!uri || uri.startsWith("data:")) continue;
    const bytes = await job.readSide(posix.join(posix.dirname(job.path), decodeURIComponent(uri)));
    if (!bytes) throw new Error(`It needs ${uri}, which is missing.`);
    resources[uri] = new Uint8Array(bytes);
  }
  return io.readJSON({ json, resources });
}

function convertMesh(mesh: Mesh): ImportedAsset {
  const pieces = mesh.listPrimitives().map((primitive) => {
    if (primitive.getMode() !== TRIANGLES) throw new Error(`The mesh "${mesh.getName()}" is not made of triangles.`);
    const piece = new BufferGeometry();
    const count = primitive.getAttribute("POSITION")?.getCount() ?? 0;
    for (const [name, [semantic, size, blank]] of Object.entries(ATTRIBUTES)) {
      const array = new Float32Array(count * size).fill(blank);
      const accessor = primitive.getAttribute(semantic);
      for (let at = 0; accessor && at < count; at++) array.set(accessor.getElement(at, [] as number[]), at * size);
      if (name === "uv") for (let at = 1; at < array.length; at += 2) array[at] = 1 - array[at];
      piece.setAttribute(name, new BufferAttribute(array, size));
    }
    piece.setIndex(Array.from(primitive.getIndices()?.getArray() ?? Array(count).keys()));
    if (!primitive.getAttribute("NORMAL")) piece.computeVertexNormals();
    piece.computeTangents();
    return piece;
  });
  const whole = mergeGeometries(pieces, true);
  whole.computeBoundingBox();
  const { min, max } = whole.boundingBox as NonNullable<typeof whole.boundingBox>;
  const attributes = Object.entries(whole.attributes).map(([name, { array, itemSize }]) => [
    name,
    { array, size: itemSize },
  ]);
  const { layout, bytes } = packMesh(
    { attributes: Object.fromEntries(attributes), index: whole.index?.array as MeshArray },
    {
      bounds: { min: min.toArray(), max: max.toArray() },
      submeshes: whole.groups.map(({ start, count }) => ({ start, count })),
    },
  );
  return { data: layout, payload: { bytes, extension: "mesh" } };
}

function uniqueName(wanted: string, taken: object): string {
  let name = wanted;
  for (let count = 2; Object.hasOwn(taken, name); count++) name = `${wanted} ${count}`;
  return name;
}

async function run(job: ImportJob): Promise<ImportResult> {
  const { getBounds } = await import("@gltf-transform/core");
  const root = (await readDocument(job)).getRoot();
  const parts: NonNullable<ImportResult["parts"]> = {};
  const refs = new Map<Mesh | Material | Texture | null, AssetRef>();
  const addPart = (source: Mesh | Material | Texture, kind: AssetKind, asset: ImportedAsset): void => {
    const name = uniqueName(`${kind}/${source.getName() || kind}`, parts);
    parts[name] = { ...asset, kind };
    refs.set(source, job.refToPart(name));
  };
  for (const texture of root.listTextures()) {
    const isData = root.listMaterials().some((material) => material.getNormalTexture() === texture);
    addPart(
      texture,
      "image",
      await importImage(texture.getImage() ?? new Uint8Array(), isData ? { colorSpace: "linear" } : {}),
    );
  }
  for (const material of root.listMaterials()) {
    const [red, green, blue, alpha] = material.getBaseColorFactor();
    const uniforms = {
      albedo: formatColor([...[red, green, blue].map(linearToSrgb), alpha]),
      albedoMap: refs.get(material.getBaseColorTexture()),
      normalMap: refs.get(material.getNormalTexture()),
    };
    const blend = material.getAlphaMode() === "BLEND" ? "alpha" : "opaque";
    addPart(material, "material", { data: { blend, cull: material.getDoubleSided() ? "none" : "back", uniforms } });
  }
  for (const mesh of root.listMeshes()) addPart(mesh, "mesh", convertMesh(mesh));

  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  const entities: Record<string, EntityRecord> = {};
  const queue = (scene?.listChildren() ?? []).map((node): [Node, string?] => [node]);
  let triangles = 0;
  for (const [order, [node, parent]] of queue.entries()) {
    const name = node.getName() || "Node";
    const id = uniqueName(name.replaceAll("/", "-"), entities);
    const axes = identity();
    setQuaternionAxes(axes, node.getRotation(), 0);
    const components: EntityRecord["components"] = {
      transform: { position: node.getTranslation(), rotation: eulerOf(axes), scale: node.getScale() },
    };
    const primitives = node.getMesh()?.listPrimitives();
    if (primitives) {
      const [material, ...slots] = primitives.map((primitive) => refs.get(primitive.getMaterial()) ?? null);
      Object.assign(components, { mesh: { mesh: refs.get(node.getMesh()) }, material: { material, slots } });
      for (const primitive of primitives) {
        triangles += ((primitive.getIndices() ?? primitive.getAttribute("POSITION"))?.getCount() ?? 0) / 3;
      }
    }
    entities[id] = { name, parent, order, components };
    for (const child of node.listChildren()) queue.push([child, id]);
  }
  const info = {
    triangles,
    bounds: scene && getBounds(scene),
    animations: root.listAnimations().length,
    skins: root.listSkins().length,
  };
  return { data: { entities }, components: componentsIn(Object.values(entities)), parts, info };
}

export const gltfImporter: Importer = { extensions: ["glb", "gltf"], kind: "model", version: 1, run };
