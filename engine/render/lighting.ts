import { Matrix4, type Texture, Vector3, type WebGLRenderer } from "three";
import type { Game } from "../core/game.ts";
import { RADIANS_PER_DEGREE } from "../core/trig.ts";
import { MAX_LIGHTS } from "../shader/light-limits.ts";
import { environmentOf } from "./environment.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import { Light } from "./light.ts";
import { linearColor } from "./linear-color.ts";
import type { Pass } from "./pass.ts";
import { type DrawDepth, type PlacedLight, Shadows } from "./shadows.ts";

const LIGHT_SIZE = 16;
const matrix = /* @__PURE__ */ new Matrix4();

/** As `dioramaLights` lays it out. */
function writeLight(
  { light, position, direction, cosine }: PlacedLight,
  tile: number,
  out: Float32Array,
  at: number,
): void {
  const diffuse = linearColor(light.color);
  const tint = linearColor(light.specular);
  position.toArray(out, at);
  direction.toArray(out, at + 4);
  for (let channel = 0; channel < 3; channel++) {
    out[at + 8 + channel] = diffuse[channel] * light.intensity;
    out[at + 12 + channel] = (diffuse[channel] + (tint[channel] - diffuse[channel]) * tint[3]) * light.intensity;
  }
  out[at + 3] = light.type === "directional" ? 0 : light.range;
  out[at + 7] = cosine;
  out[at + 11] = light.type === "spot" ? Math.cos(Math.acos(cosine) * 0.8) : -2;
  out[at + 15] = tile;
}

/** Fills the uniforms of `<diorama/lights>`, `<diorama/sky>` and `<diorama/fog>`, and has the shadows drawn. */
export class Lighting {
  /** A blurred cube map that lights the scene in place of the environment's gradient. */
  skyMap: Texture | undefined;
  /** Shines while the game has no directional light of its own. */
  standIn: PlacedLight | undefined;
  /** This view has no shadows and no sky map. */
  isSimple = false;
  readonly uniforms;
  readonly #shadows: Shadows;

  constructor(
    private readonly game: Game,
    gl: WebGLRenderer,
  ) {
    this.#shadows = new Shadows(gl);
    this.uniforms = {
      dioramaLightCount: { value: 0 },
      dioramaLights: { value: new Float32Array(MAX_LIGHTS * LIGHT_SIZE) },
      dioramaAmbient: { value: new Float32Array(9) },
      dioramaGradient: { value: new Float32Array(9) },
      dioramaSky: { value: [0, 0] },
      dioramaSkyMap: { value: null as Texture | null },
      dioramaFog: { value: [0, 0, 0, 0] },
      dioramaFogStart: { value: 0 },
      ...this.#shadows.uniforms,
    };
  }

  /** Without a pass, it takes only the directional lights, and without `drawDepth` none has a shadow. */
  update(alpha: number, pass?: Pass, drawDepth?: DrawDepth): void {
    const { uniforms } = this;
    const { sky, horizon, ground, ambient, fog, fogColor, fogStart } = environmentOf(this.game);
    const [above, haze, below] = [linearColor(sky), linearColor(horizon), linearColor(ground)];
    const [around, gradient] = [uniforms.dioramaAmbient.value, uniforms.dioramaGradient.value];
    for (let at = 0; at < 3; at++) {
      around[at] = (below[at] * 2 + haze[at]) / 3;
      around[at + 3] = (above[at] * 2 + haze[at]) / 3;
      around[at + 6] = 0;
      gradient[at] = Math.sqrt(above[at]);
      gradient[at + 3] = Math.sqrt(haze[at]);
      gradient[at + 6] = Math.sqrt(below[at]);
      uniforms.dioramaFog.value[at] = linearColor(fogColor)[at];
    }
    this.game.store(Light).rows.forEach((light, entity) => {
      if (!entity.active || light.type !== "directional") return;
      for (let at = 0; at < 3; at++) around[at + 6] += linearColor(light.ambient)[at];
    });
    uniforms.dioramaSky.value = [ambient, this.skyMap ? 1 : 0];
    uniforms.dioramaSkyMap.value = this.skyMap ?? null;
    uniforms.dioramaFog.value[3] = fog;
    uniforms.dioramaFogStart.value = fogStart;

    const lights = this.#choose(alpha, pass);
    this.#shadows.unbind();
    const tiles = pass && drawDepth ? this.#shadows.draw(lights, pass.camera, drawDepth) : [];
    this.isSimple = !this.skyMap && !tiles.some((tile) => tile >= 0);
    uniforms.dioramaLightCount.value = lights.length;
    for (let at = 0; at < lights.length; at++) {
      writeLight(lights[at], tiles[at] ?? -1, uniforms.dioramaLights.value, at * LIGHT_SIZE);
    }
  }

  dispose(): void {
    this.#shadows.dispose();
  }

  /** Directional lights first, then the nearest of those that reach into the view. */
  #choose(alpha: number, pass?: Pass): PlacedLight[] {
    const eye = new Vector3().setFromMatrixPosition(pass?.camera.matrixWorld ?? matrix.identity());
    const found: (PlacedLight & { distance: number })[] = [];
    for (const [entity, light] of this.game.store(Light).rows) {
      if (!entity.active) continue;
      writeDrawnMatrix(this.game.world.transforms, entity.slot, alpha, matrix.elements, 0);
      const position = new Vector3().setFromMatrixPosition(matrix);
      const isSun = light.type === "directional";
      if (!isSun && !pass?.sees(position, light.range)) continue;
      found.push({
        light,
        position,
        direction: new Vector3().setFromMatrixColumn(matrix, 2).normalize().negate(),
        cosine: light.type === "spot" ? Math.cos((light.angle / 2) * RADIANS_PER_DEGREE) : -3,
        distance: isSun ? -1 : position.distanceTo(eye),
      });
    }
    if (this.standIn && found.every(({ distance }) => distance >= 0)) found.push({ ...this.standIn, distance: -1 });
    return found.sort((a, b) => a.distance - b.distance).slice(0, MAX_LIGHTS);
  }
}
