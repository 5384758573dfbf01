import { posix } from "node:path";
import { Color, SRGBColorSpace } from "three";
import { FileError } from "../../../../engine/core/problem.ts";
import { refuseConflictMarkers } from "../../../../engine/document/json.ts";
import { decodeText } from "../../../project/files.ts";
import type { ImportJob } from "../../importer.ts";
import { readMtl } from "./mtl.ts";
import { once } from "./once.ts";
import { triangulate } from "./polygons.ts";
import { gather } from "./primitive.ts";
import {
  makeMaterial,
  makeNode,
  type ReadModel,
  type SourceMaterial,
  type SourcePrimitive,
  type Streams,
  streamOf,
} from "./source.ts";

const METRES: Record<string, number> = {
  millimeters: 0.001,
  centimeters: 0.01,
  meters: 1,
  inches: 0.0254,
  feet: 0.3048,
  yards: 0.9144,
};

/** The faces, lines or points of one object that share a material. */
interface Run {
  material: string;
  mode: SourcePrimitive["mode"];
  /** For each corner: its position, uv and normal. The last two count from 1, and 0 is none. */
  indices: [number[], number[], number[]];
}

async function readMaterials(
  job: ImportJob,
  libraries: Set<string>,
  warn: (message: string) => void,
): Promise<Map<string, SourceMaterial>> {
  const materials = new Map<string, SourceMaterial>();
  const { dir, name } = posix.parse(job.path);
  for (const line of libraries) {
    // One name with spaces, several names, or the name from before both files were renamed.
    const choices = [[line], line.split(/(?<=\.mtl)\s+/i), [`${name}.mtl`]];
    let paths: string[] = [];
    for (const names of choices)
      if (paths.length === 0) paths = names.flatMap((one) => job.findFile(one, "nearby") ?? []);
    if (paths.length === 0) warn(`The material file ${line} is not in the project. Copy it beside the model.`);
    for (const path of paths) {
      const text = decodeText((await job.readSide(path)) ?? new Uint8Array());
      for (const material of readMtl(text, posix.relative(`/${dir}`, `/${posix.dirname(path)}`)))
        materials.set(material.name, material);
    }
  }
  return materials;
}

export const readObj: ReadModel = async (job, warn) => {
  const text = decodeText(job.bytes);
  refuseConflictMarkers(job.path, text);
  const [positions, colors, uvs, normals]: number[][] = [[], [], [0, 0], [0, 0, 0]];
  const objects = new Map<string, Map<string, Run>>();
  const libraries = new Set<string>();
  const color = new Color();
  let [object, group, material] = ["", "", ""];
  let lineNumber = 0;
  let pending = "";
  let faces: Run | undefined;
  const refuse = (message: string): FileError => new FileError(job.path, message, lineNumber);

  const runOf = (mode: Run["mode"]): Run => {
    const name = object || group;
    const runs = objects.get(name) ?? new Map<string, Run>();
    const run = runs.get(`${mode} ${material}`) ?? { material, mode, indices: [[], [], []] };
    objects.set(name, runs.set(`${mode} ${material}`, run));
    return run;
  };
  const pushNumbers = (into: number[], words: string[], count: number, needed = count): void => {
    for (let at = 1; at <= count; at++) {
      const value = at > needed && at >= words.length ? 0 : Number(words[at]?.replace(",", "."));
      // A normal or uv that an exporter could not work out is made again or does no harm.
      if (!Number.isFinite(value) && into === positions)
        throw refuse("A vertex needs three numbers. The file may be cut short.");
      into.push(value || 0);
    }
  };
  const resolve = (word: string | undefined, count: number): number => {
    const given = Number(word || 0);
    const index = given < 0 ? count + given + 1 : given;
    return Number.isInteger(index) && index <= count ? Math.max(index, 0) : 0;
  };
  const addElement = (keyword: string, words: string[]): void => {
    const corners = words.slice(1).map((word) => word.split("/"));
    const vertices = corners.map(([position]) => resolve(position, positions.length / 3) - 1);
    if (vertices.includes(-1)) throw refuse("This uses a vertex that does not exist.");
    if (keyword === "f") faces ??= runOf(undefined);
    const { indices } = keyword === "f" ? (faces as Run) : runOf(keyword === "l" ? "lines" : "points");
    const order =
      keyword === "f"
        ? triangulate(positions, vertices)
        : vertices.flatMap((_, at) => (keyword === "p" ? at : at > 0 ? [at - 1, at] : []));
    for (const corner of order) {
      indices[0].push(vertices[corner]);
      indices[1].push(resolve(corners[corner][1], uvs.length / 2 - 1));
      indices[2].push(resolve(corners[corner][2], normals.length / 3 - 1));
    }
  };

  for (const raw of text.split(/\r\n?|\n/)) {
    lineNumber++;
    const line = pending + raw.trim();
    pending = line.endsWith("\\") && line[0] !== "#" ? `${line.slice(0, -1)} ` : "";
    if (pending) continue;
    const words = (line.includes("#") ? line.slice(0, line.indexOf("#")).trimEnd() : line).split(/\s+/);
    const [keyword] = words;
    if (keyword === "v") {
      pushNumbers(positions, words, 3);
      if (words.length < 7) continue;
      const [red, green, blue] = words.slice(4, 7).map(Number);
      const full = Math.max(red, green, blue) > 1.01 ? 255 : 1;
      while (colors.length < (positions.length / 3 - 1) * 4) colors.push(1);
      colors.push(...color.setRGB(red / full, green / full, blue / full, SRGBColorSpace), 1);
    } else if (keyword === "vt") pushNumbers(uvs, words, 2, 1);
    else if (keyword === "vn") pushNumbers(normals, words, 3);
    else if (keyword === "f" || keyword === "l" || keyword === "p") addElement(keyword, words);
    else {
      const rest = line.slice(keyword.length).trim();
      if (keyword === "o") object = rest;
      else if (keyword === "g") group = rest;
      else if (keyword === "usemtl") material = rest;
      else if (keyword === "mtllib" && rest) libraries.add(rest);
      faces = undefined;
    }
  }
  if (positions.length === 0)
    throw new Error("This is not an OBJ model: it has no vertices, or it is not saved as UTF-8.");

  const vertices: Streams = { position: streamOf(positions, 3) };
  while (colors.length > 0 && colors.length < (positions.length / 3) * 4) colors.push(1);
  if (colors.length > 0) vertices.color = streamOf(colors, 4);
  const [uv, normal] = [streamOf(uvs, 2), streamOf(normals, 3)];
  const known = await readMaterials(job, libraries, warn);
  const materialOf = once(
    (name: string) => known.get(name) ?? (name ? makeMaterial(name, { albedo: [0.8, 0.8, 0.8, 1] }) : undefined),
  );
  const roots = [...objects].map(([name, runs]) => {
    const primitives = [...runs.values()].map(({ mode, indices }): SourcePrimitive => {
      const corners = {
        ...(indices[1].some(Boolean) && { uv: gather(uv, indices[1]) }),
        ...(indices[2].some(Boolean) && { normal: gather(normal, indices[2]) }),
      };
      return { mode, vertices, index: Uint32Array.from(indices[0]), corners };
    });
    const materials = [...runs.values()].map((run) => materialOf(run.material));
    return makeNode(name, { mesh: { name: name || "Mesh", primitives }, materials });
  });
  if (roots.length === 0)
    roots.push(makeNode("", { mesh: { name: "Mesh", primitives: [{ mode: "points", vertices }] } }));
  const unit = /^#.*\buses (\w+) as units/m.exec(text.slice(0, 1000))?.[1];
  return { roots, metresPerUnit: METRES[unit ?? ""] };
};
