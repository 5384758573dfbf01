import {
  BufferGeometry,
  Camera,
  DoubleSide,
  GLSL3,
  type IUniform,
  Mesh,
  NoBlending,
  NormalBlending,
  RawShaderMaterial,
} from "three";
import type { AssetEntry } from "../core/assets.ts";
import type { Stop } from "../core/signal.ts";
import type { PassKind } from "../render/pass.ts";
import type { Renderer } from "../render/renderer.ts";
import { FETCH_QUAD } from "../shader/glsl/quads.ts";
import type { LinkedProgram } from "../shader/link.ts";

/** Flat things are drawn in order, after the opaque scene, and hide nothing by depth. */
const FLAT = { transparent: true, forceSinglePass: true, side: DoubleSide, depthWrite: false };

/** For one of the engine's own 2D programs, which end in `dioramaFinish`. */
export function createFlatMaterial(
  renderer: Renderer,
  kind: PassKind,
  [vertexShader, fragmentShader]: readonly [string, string],
  uniforms: Record<string, IUniform>,
): RawShaderMaterial {
  return new RawShaderMaterial({
    ...FLAT,
    glslVersion: GLSL3,
    vertexShader,
    fragmentShader,
    premultipliedAlpha: true,
    defines: kind === "id" ? { DIORAMA_ID: "" } : {},
    uniforms: { ...uniforms, dioramaOutput: renderer.uniforms.dioramaOutput },
  });
}

/** A copy of a mesh's material that draws quads. It shares the original's uniforms, and is disposed with it. */
export function forQuads(
  material: RawShaderMaterial,
  uniforms: Record<string, IUniform>,
  fetch: string = FETCH_QUAD,
): RawShaderMaterial {
  const { fragmentShader, blending, blendSrc, blendDst, depthFunc, defines } = material;
  const copy = new RawShaderMaterial({
    ...FLAT,
    glslVersion: GLSL3,
    vertexShader: material.vertexShader.replace(
      "in mat4 instanceMatrix;",
      `${fetch}#define instanceMatrix dioramaQuad()\n`,
    ),
    fragmentShader,
    blending: blending === NoBlending ? NormalBlending : blending,
    blendSrc,
    blendDst,
    depthFunc,
    defines: { ...defines, DIORAMA_QUADS: "" },
    uniforms: Object.assign(Object.create(material.uniforms), uniforms),
  });
  material.addEventListener("dispose", () => copy.dispose());
  return copy;
}

/** Starts compiling, so that the first quad to need a material does not wait for it. */
export function compileAhead({ gl }: Renderer, material: RawShaderMaterial): void {
  gl.compile(new Mesh(new BufferGeometry(), material), new Camera());
}

/** Compiles for quads each program that includes `<diorama/sprite>`, and keeps it so until stopped. */
export function keepSpritePrograms(renderer: Renderer): Stop[] {
  const { resources } = renderer.game;
  const isForSprites = ({ kind, data }: AssetEntry): boolean =>
    kind === "program" && Boolean((data as LinkedProgram | undefined)?.fragment.code.includes("spriteColor"));
  return resources.catalog.entries.filter(isForSprites).map(({ id }) => {
    const program = resources.acquire(id, renderer.programLoader);
    let keeper: RawShaderMaterial | undefined;
    const follow = (): void => {
      keeper?.dispose();
      keeper = program.value?.createMaterial("color");
      if (keeper) compileAhead(renderer, forQuads(keeper, {}));
    };
    follow();
    const stopFollowing = program.changed.on(follow);
    return () => {
      stopFollowing();
      keeper?.dispose();
      program.release();
    };
  });
}
