import { Matrix4, type Texture, Vector3, type WebGLRenderer } from "three";
import type { Game } from "../core/game.ts";
import { RADIANS_PER_DEGREE } from "../core/trig.ts";
import { MAX_LIGHTS } from "../shader/slots.ts";
import { environmentOf } from "./environment.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import { Light } from "./light.ts";
import { linearColor } from "./linear-color.ts";
import type { Pass } from "./pass.ts";
import { type DrawDepth, type PlacedLight, Shadows } from "./shadows.ts";

const rgb = (color: string): number[] => linearColor(color).slice(0, 3);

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
      dioramaLights: { value: [0, 0, 0, 0] },
      dioramaAmbient: { value: [0, 0, 0] },
      dioramaGradient: { value: [0, 0, 0] },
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
    const [above, haze, below] = [sky, horizon, ground].map(rgb);
    const own = [0, 0, 0];
    for (const [entity, light] of this.game.store(Light).rows) {
      if (!entity.active || light.type !== "directional") continue;
      for (const [at, channel] of rgb(light.ambient).entries()) own[at] += channel;
    }
    uniforms.dioramaAmbient.value = [...below, ...above].map((channel, at) => (channel * 2 + haze[at % 3]) / 3);
    uniforms.dioramaAmbient.value.push(...own);
    uniforms.dioramaGradient.value = [...above, ...haze, ...below].map(Math.sqrt);
    uniforms.dioramaSky.value = [ambient, this.skyMap ? 1 : 0];
    uniforms.dioramaSkyMap.value = this.skyMap ?? null;
    uniforms.dioramaFog.value = [...rgb(fogColor), fog];
    uniforms.dioramaFogStart.value = fogStart;

    const lights = this.#choose(alpha, pass);
    this.#shadows.unbind();
    const tiles = pass && drawDepth ? this.#shadows.draw(lights, pass.camera, drawDepth) : [];
    this.isSimple = !this.skyMap && !tiles.some((tile) => tile >= 0);
    uniforms.dioramaLightCount.value = lights.length;
    if (lights.length === 0) return;
    uniforms.dioramaLights.value = lights.flatMap(({ light, position, direction, cosine }, at) => {
      const diffuse = rgb(light.color);
      const tint = linearColor(light.specular);
      const specular = diffuse.map((channel, at) => channel + (tint[at] - channel) * tint[3]);
      const scaled = (color: number[]): number[] => color.map((channel) => channel * light.intensity);
      const core = light.type === "spot" ? Math.cos(Math.acos(cosine) * 0.8) : -2;
      const range = light.type === "directional" ? 0 : light.range;
      return [...position, range, ...direction, cosine, ...scaled(diffuse), core, ...scaled(specular), tiles[at] ?? -1];
    });
  }

  dispose(): void {
    this.#shadows.dispose();
  }

  /** Directional lights first, then the nearest of those that reach into the view. */
  #choose(alpha: number, pass?: Pass): PlacedLight[] {
    const matrix = new Matrix4();
    const eye = new Vector3().setFromMatrixPosition(pass?.camera.matrixWorld ?? matrix);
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
