// What each format's reader gives, in the file's own units and axes. `convert.ts` makes the assets from it.

import { Color, SRGBColorSpace } from "three";
import type { Track } from "../../../../engine/animation/clip-format.ts";
import type { Plain } from "../../../../engine/core/values.ts";
import type { ImportJob } from "../../importer.ts";

export type Triple = [number, number, number];
export type Quad = [number, number, number, number];

export interface Stream {
  array: Float32Array;
  size: number;
}

/**
 * By attribute: `position`, `normal`, `tangent`, `uv` and `uv1` (v up), `color` (linear, with alpha), and `joints` and
 * `weights` of any equal size. Morph N's changes are `morphPosition N` and `morphNormal N`.
 */
export type Streams = Record<string, Stream>;

export interface SourcePrimitive {
  /** Triangles, if missing. */
  mode?: "lines" | "points";
  vertices: Streams;
  /** Each vertex once, if missing. */
  index?: Uint32Array;
  /** Attributes with a value for each entry of `index`. */
  corners?: Streams;
  /** Missing normals are to be flat, not smoothed. */
  isFaceted?: boolean;
}

export interface SourceMesh {
  name: string;
  primitives: SourcePrimitive[];
  morphs?: string[];
}

export interface SourceSkin {
  bones: SourceNode[];
  /** A 4×4 matrix for each bone. */
  inverseBinds: ArrayLike<number>[];
}

export interface SourceImage {
  name: string;
  /** Spellings of the file's path, the best first. Used if there are no `bytes`. */
  paths?: string[];
  bytes?: Uint8Array;
}

export interface SourceTexture {
  image: SourceImage;
  /** The image settings that differ from the defaults. */
  sampling?: Plain;
  uv?: number;
  /** A 3×3 matrix by columns. */
  transform?: number[];
  /** Of an opacity map with no alpha: white is clear. */
  isInverted?: boolean;
}

/** The last three are for formats that keep those apart. They are packed into the others. */
export type MapName =
  "albedo" | "normal" | "metallicRoughness" | "occlusion" | "emission" | "metallic" | "roughness" | "opacity";

/** Colours are linear. */
export interface SourceMaterial {
  name: string;
  albedo: Quad;
  metallic: number;
  roughness: number;
  emission: Triple;
  maps: Partial<Record<MapName, SourceTexture>>;
  normalScale?: number;
  occlusionStrength?: number;
  alphaCutoff?: number;
  blends?: boolean;
  isTwoSided?: boolean;
  isUnlit?: boolean;
}

export interface SourceLight {
  type: "directional" | "point" | "spot";
  color: Triple;
  intensity: number;
  range?: number;
  angle?: number;
}

export interface SourceCamera {
  /** Of a perspective camera, in degrees. */
  fov?: number;
  /** Of an orthographic one. */
  height?: number;
  near?: number;
  far?: number;
}

export interface SourceNode {
  name: string;
  position: Triple;
  rotation: Quad;
  scale: Triple;
  children: SourceNode[];
  isHidden?: boolean;
  isBone?: boolean;
  mesh?: SourceMesh;
  /** One for each of the mesh's primitives. */
  materials?: (SourceMaterial | undefined)[];
  skin?: SourceSkin;
  morphWeights?: number[];
  light?: SourceLight;
  camera?: SourceCamera;
}

export interface SourceTrack extends Pick<Track, "interpolation" | "times" | "values"> {
  node: SourceNode;
  /** A number is the index of a morph. */
  property: "position" | "rotation" | "scale" | number;
}

export interface SourceClip {
  name: string;
  tracks: SourceTrack[];
  duration: number;
}

export interface SourceModel {
  roots: SourceNode[];
  clips?: SourceClip[];
  metresPerUnit?: number;
  /** Turns the file's axes so that y is up. */
  upright?: Quad;
}

/** Throws if the file is unusable. `warn` reports what was left out of one that is usable. */
export type ReadModel = (job: ImportJob, warn: (message: string) => void) => SourceModel | Promise<SourceModel>;

export const Z_UP: Quad = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];

export function makeNode(name: string, rest: Partial<SourceNode> = {}): SourceNode {
  return { name, position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], children: [], ...rest };
}

export function makeMaterial(name: string, rest: Partial<SourceMaterial> = {}): SourceMaterial {
  return { name, albedo: [1, 1, 1, 1], metallic: 0, roughness: 0.6, emission: [0, 0, 0], maps: {}, ...rest };
}

export function streamOf(numbers: ArrayLike<number>, size: number): Stream {
  return { array: numbers instanceof Float32Array ? numbers : Float32Array.from(numbers), size };
}

/** Programs that do not manage colour store what they show, which is sRGB. */
export function fromScreenColor(color: Triple): Triple {
  return new Color().setRGB(...color, SRGBColorSpace).toArray() as Triple;
}

/** The roughness that gives a highlight like that of a Phong exponent. */
export function roughnessOf(shininess: number): number {
  return (2 / (shininess + 2)) ** 0.25;
}

/** The image that a path in a model file names. */
export function imageAt(...paths: string[]): SourceImage {
  return { name: (paths[0] ?? "").replace(/^.*[\\/]|\.\w+$/g, ""), paths };
}
