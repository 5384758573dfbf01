import { DOMParser, onErrorStopParsing } from "@xmldom/xmldom";
import {
  type AnimationClip,
  type BufferAttribute,
  InterpolateDiscrete,
  type Light,
  type Material,
  type Mesh,
  type MeshPhongMaterial,
  type Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
  type SkinnedMesh,
  type SpotLight,
  Texture,
} from "three";
import { ColladaComposer } from "three/addons/loaders/collada/ColladaComposer.js";
import { RADIANS_PER_DEGREE } from "../../../../engine/core/trig.ts";
import { decodeText } from "../../../project/files.ts";
import { WholeColladaParser } from "./collada-parser.ts";
import { cutShort, damagedFor, refuseBeyond } from "./limits.ts";
import { once } from "./once.ts";
import {
  imageAt,
  makeMaterial,
  makeNode,
  type Quad,
  type ReadModel,
  roughnessOf,
  type SourceClip,
  type SourceImage,
  type SourceMaterial,
  type SourceMesh,
  type SourceNode,
  type SourceTexture,
  type SourceTrack,
  type Streams,
  streamOf,
  type Triple,
  Z_UP,
} from "./source.ts";

const UPRIGHT: Record<string, Quad> = { Z_UP, X_UP: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
const LIGHTS: Record<string, "directional" | "point" | "spot"> = {
  DirectionalLight: "directional",
  PointLight: "point",
  SpotLight: "spot",
};
const PROPERTIES: Record<string, SourceTrack["property"]> = {
  position: "position",
  quaternion: "rotation",
  scale: "scale",
};
const ATTRIBUTES = [
  ["position", "position", 3],
  ["normal", "normal", 3],
  ["uv", "uv", 2],
  ["uv1", "uv1", 2],
  ["color", "color", 4],
  ["joints", "skinIndex", 4],
  ["weights", "skinWeight", 4],
] as const;

class StrictParser extends DOMParser {
  constructor() {
    super({ onError: onErrorStopParsing });
  }
}

/** three's code wants a page's `DOMParser` and talks to the console. It does not wait, so nothing else sees these. */
function withPage<Result>(warn: (message: string) => void, work: () => Result): Result {
  const before = { DOMParser: globalThis.DOMParser, console: globalThis.console };
  const say = (text: string, detail = ""): void => {
    const message = text.replace("THREE.ColladaLoader: ", "");
    if (!/sampler|^THREE/.test(message))
      warn(message.includes("%s") ? message.replace("%s", detail) : `${message} ${detail}`.trim());
  };
  Object.assign(globalThis, { DOMParser: StrictParser, console: { ...console, debug() {}, warn: say, error: say } });
  try {
    return work();
  } catch (error) {
    throw damagedFor(error);
  } finally {
    Object.assign(globalThis, before);
  }
}

function readMaterial(given: Material, imageOf: (path: string) => SourceImage): SourceMaterial {
  const {
    name,
    color,
    emissive,
    opacity,
    shininess = 0,
    map,
    normalMap,
    emissiveMap,
    side,
  } = given as MeshPhongMaterial;
  const texture = (from?: Texture | null): SourceTexture | undefined =>
    from
      ? { image: imageOf(from.name), transform: [from.repeat.x, 0, 0, 0, from.repeat.y, 0, ...from.offset, 1] }
      : undefined;
  // Many exporters write opacity the wrong way round, and nobody means a material to be invisible.
  const alpha = opacity || 1;
  return makeMaterial(name, {
    albedo: [...(color.toArray() as Triple), alpha],
    emission: emissiveMap ? [1, 1, 1] : ((emissive?.toArray() ?? [0, 0, 0]) as Triple),
    roughness: roughnessOf(shininess),
    maps: { albedo: texture(map), normal: texture(normalMap), emission: texture(emissiveMap) },
    blends: alpha < 1,
    isTwoSided: side !== 0,
    isUnlit: !emissive,
  });
}

function runsOf({ groups, attributes }: Mesh["geometry"]): Mesh["geometry"]["groups"] {
  return groups.length > 0 ? groups : [{ start: 0, count: attributes.position.count }];
}

function readMesh({ geometry, type }: Mesh): SourceMesh {
  const primitives = runsOf(geometry).map(({ start, count }) => {
    const vertices: Streams = {};
    for (const [name, given, size] of ATTRIBUTES) {
      const attribute = geometry.attributes[given] as BufferAttribute | undefined;
      if (!attribute) continue;
      const array = new Float32Array(count * size).map((_, at) => {
        const value =
          at % size < attribute.itemSize ? attribute.getComponent(start + Math.floor(at / size), at % size) : 1;
        return name === "position" ? value : value || 0;
      });
      vertices[name] = streamOf(array, size);
    }
    const strip =
      type === "Line" ? new Uint32Array(Math.max(0, count * 2 - 2)).map((_, at) => (at + 1) >> 1) : undefined;
    return { vertices, index: strip, mode: type.startsWith("Line") ? ("lines" as const) : undefined };
  });
  return { name: geometry.name, primitives };
}

function readLens(object: Object3D): Pick<SourceNode, "light" | "camera"> {
  const type = LIGHTS[object.type];
  if (type) {
    const color = (object as Light).color.toArray();
    const intensity = Math.max(1, ...color);
    const angle = type === "spot" ? Math.min((object as SpotLight).angle / RADIANS_PER_DEGREE, 179) : undefined;
    return {
      light: {
        type,
        color: color.map((channel) => channel / intensity) as Triple,
        intensity: Math.min(intensity, 3),
        angle,
      },
    };
  }
  const { isCamera, fov, top, bottom, near, far } = object as unknown as Pick<PerspectiveCamera, "fov"> &
    OrthographicCamera;
  return isCamera ? { camera: { fov, height: top - bottom || undefined, near, far } } : {};
}

function readClip(
  { name, tracks, duration }: AnimationClip,
  nodes: Map<string, SourceNode>,
  start: number,
): SourceClip {
  const converted = tracks.flatMap((track): SourceTrack[] => {
    const [uuid, property] = track.name.split(".");
    const node = nodes.get(uuid);
    if (!node || PROPERTIES[property] === undefined) return [];
    const interpolation = track.getInterpolation() === InterpolateDiscrete ? "step" : "linear";
    return [
      {
        node,
        property: PROPERTIES[property],
        interpolation,
        times: track.times.map((time) => time - start),
        values: track.values,
      },
    ];
  });
  return { name, tracks: converted, duration };
}

export const readCollada: ReadModel = ({ bytes }, warn) => {
  const text = decodeText(bytes).trim();
  if (!/<COLLADA\b/.test(text)) throw new Error("This is not a COLLADA model, or it is not saved as UTF-8.");
  if (!text.includes("</COLLADA>")) throw cutShort();
  // The parser recurses, and would run out of stack.
  let depth = 0;
  for (const [tag] of text.matchAll(/<\/?node\b[^<>]*>/g)) {
    if (!tag.endsWith("/>")) depth += tag[1] === "/" ? -1 : 1;
    refuseBeyond("levels of nesting", depth);
  }
  const parser = new WholeColladaParser();
  const textures = { load: (name: string): Texture => Object.assign(new Texture(), { name }) };
  const { asset, scene, animations, fallback } = withPage(warn, () => {
    const { library, collada, asset } = parser.parse(text);
    const composer = new ColladaComposer(library, collada, textures, textures);
    // Robots' joints are not imported, and setting them up needs more of a page.
    composer.setupKinematics = () => {};
    return { asset, ...composer.compose(), fallback: composer.fallbackMaterial };
  });

  const imageOf = once((path: string) => imageAt(path));
  const materialOf = once((material?: Material) =>
    material && material !== fallback ? readMaterial(material, imageOf) : undefined,
  );
  const meshes = new Map<unknown, SourceMesh>();
  const nodes = new Map<string, SourceNode>();
  const nodeOf = once(({ name, uuid, position, quaternion, scale, type }: Object3D) => {
    const pose = { position: position.toArray(), rotation: quaternion.toArray() as Quad, scale: scale.toArray() };
    const node = makeNode(name, { ...pose, isBone: type === "Bone" });
    refuseBeyond("nodes", nodes.set(uuid, node).size);
    return node;
  });
  scene.traverse((object) => {
    const node = Object.assign(nodeOf(object), readLens(object), { children: object.children.map(nodeOf) });
    const { geometry, material, skeleton, bindMatrix } = object as SkinnedMesh;
    if (!geometry?.attributes.position) return;
    node.mesh = meshes.get(geometry) ?? readMesh(object as Mesh);
    meshes.set(geometry, node.mesh);
    node.materials = runsOf(geometry).map(({ materialIndex = 0 }) =>
      materialOf(Array.isArray(material) ? material[materialIndex] : material),
    );
    if (!skeleton?.bones.length) return;
    node.skin = {
      bones: skeleton.bones.map(nodeOf),
      inverseBinds: skeleton.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix).elements),
    };
  });
  const clips = animations
    .map((clip) => readClip(clip, nodes, parser.library.clips[clip.name]?.start ?? 0))
    .filter(({ tracks }) => tracks.length > 0);
  return {
    roots: nodeOf(scene).children,
    clips,
    metresPerUnit: asset.unit || 1,
    upright: UPRIGHT[asset.upAxis.trim()],
  };
};
