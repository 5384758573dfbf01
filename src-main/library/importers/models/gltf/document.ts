// Opens a glTF or GLB file, with nothing read but through the job.

import { type Document, GLB_BUFFER, type GLTF, Logger, WebIO } from "@gltf-transform/core";
import { ALL_EXTENSIONS } from "@gltf-transform/extensions";
import { MeshoptDecoder } from "meshoptimizer";
import { parseJson, refuseConflictMarkers } from "../../../../../engine/document/json.ts";
import { decodeText } from "../../../../project/files.ts";
import type { ImportJob } from "../../../importer.ts";
import { cutShort, damaged, damagedFor, refuseBeyond } from "../limits.ts";

type Bytes = Uint8Array<ArrayBuffer>;

const DRACO = "KHR_draco_mesh_compression";
const SIZES: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };
const WIDTHS: Record<number, number> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5131: 2 };

let draco: Promise<unknown> | undefined;

function splitFile({ path, bytes }: ImportJob): { json: GLTF.IGLTF; binary?: Bytes } {
  if (decodeText(bytes.subarray(0, 4)) !== "glTF") {
    const text = decodeText(bytes);
    if (!/^\s*(\{|<{7})/.test(text)) throw new Error("This is not a glTF file, or it is not saved as UTF-8.");
    refuseConflictMarkers(path, text);
    if (!text.trimEnd().endsWith("}")) throw cutShort();
    return { json: parseJson(path, text) as GLTF.IGLTF };
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < 20 || bytes.length < view.getUint32(8, true)) throw cutShort();
  if (view.getUint32(4, true) !== 2) throw new Error("Only glTF 2 is supported. Export it again as glTF 2.0.");
  const jsonEnd = 20 + view.getUint32(12, true);
  const json = parseJson(path, decodeText(bytes.subarray(20, jsonEnd)).replace(/\0+$/, "")) as GLTF.IGLTF;
  return { json, binary: new Uint8Array(bytes.subarray(jsonEnd + 8)) };
}

/** The library trusts these numbers: it would read past the data, or set aside whatever memory they ask for. */
function checkSizes({ accessors = [], bufferViews = [], buffers = [], nodes = [] }: GLTF.IGLTF): void {
  refuseBeyond("nodes", nodes.length);
  const children = nodes.flatMap((node) => node.children ?? []);
  const isChild = new Set(children);
  if (isChild.size < children.length) throw damaged("a node has two parents");
  const reached = new Set([...nodes.keys()].filter((node) => !isChild.has(node)));
  for (const node of reached) for (const child of nodes[node]?.children ?? []) reached.add(child);
  if (reached.size < nodes.length) throw damaged("a node lies inside itself");
  let total = 0;
  for (const { buffer, byteOffset = 0, byteLength } of bufferViews) {
    if (!(byteOffset + byteLength <= buffers[buffer]?.byteLength))
      throw damaged("a buffer view lies outside its buffer");
  }
  for (const { bufferView, byteOffset = 0, count, type, componentType } of accessors) {
    const size = SIZES[type] * (WIDTHS[componentType] ?? 4);
    total += count * size;
    if (bufferView === undefined) continue;
    const view = bufferViews[bufferView];
    if (!(byteOffset + (count - 1) * (view?.byteStride ?? size) + size <= view?.byteLength)) {
      throw damaged("an accessor lies outside its buffer view");
    }
  }
  refuseBeyond("bytes of unpacked data", total);
}

export async function readDocument(job: ImportJob): Promise<Document> {
  const { json, binary } = splitFile(job);
  if (!/^2\./.test(json?.asset?.version)) throw new Error("Only glTF 2 is supported. Export it again as glTF 2.0.");
  json.asset.version = "2.0";
  for (const name of json.extensionsRequired ?? []) {
    if (ALL_EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name)) continue;
    throw new Error(`It needs the extension ${name}, which is not supported. Export it again without that.`);
  }
  checkSizes(json);

  const resources: Record<string, Bytes> = binary ? { [GLB_BUFFER]: binary } : {};
  for (const [at, buffer] of (json.buffers ?? []).entries()) {
    const { uri } = buffer;
    let bytes: Uint8Array | undefined = at === 0 ? binary : undefined;
    if (uri?.startsWith("data:")) bytes = Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64");
    else if (uri) {
      const path = job.findFile(uri, "nearby");
      bytes = path === undefined ? undefined : await job.readSide(path);
      if (!bytes) throw new Error(`It needs ${uri}, which is not in the project. Copy it beside the model.`);
    }
    if (bytes && bytes.length < buffer.byteLength) {
      throw uri && !uri.startsWith("data:") ? new Error(`${uri} is cut short. Copy or export it again.`) : cutShort();
    }
    if (!uri || !bytes) continue;
    buffer.uri = `buffer ${at}`;
    resources[buffer.uri] = new Uint8Array(bytes);
  }
  // Images in other files are found later, and only if a material uses them.
  for (const { uri } of json.images ?? []) if (uri && !uri.startsWith("data:")) resources[uri] = new Uint8Array();

  if (json.extensionsUsed?.includes(DRACO))
    draco ??= import("draco3dgltf").then((module) => module.default.createDecoderModule());
  await MeshoptDecoder.ready;
  const io = new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ "meshopt.decoder": MeshoptDecoder, "draco3d.decoder": await draco });
  return io.readJSON({ json, resources }).catch((error) => {
    throw damagedFor(error);
  });
}
