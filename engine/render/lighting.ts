import {
  type Camera,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Game } from "../core/game.ts";
import { RADIANS_PER_DEGREE } from "../core/trig.ts";
import { MAX_LIGHTS } from "../shader/includes.ts";
import { environmentOf } from "./environment.ts";
import { writeDrawnMatrix } from "./interpolate.ts";
import { Light } from "./light.ts";
import { linearColor } from "./linear-color.ts";

const SHADOW_MAP_SIZE = 2048;

function createDepthTarget(size: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(size, size);
  depthTexture.compareFunction = LessEqualCompare;
  depthTexture.magFilter = LinearFilter;
  depthTexture.minFilter = LinearFilter;
  return new WebGLRenderTarget(size, size, { depthTexture });
}

/** Fills the uniforms of `<diorama/lights>`, and has the sun's shadow map drawn. */
export class Lighting {
  readonly #shadowMap = createDepthTarget(SHADOW_MAP_SIZE);
  /** Bound while there is no shadow map to read: WebGL refuses to draw without a depth texture there. */
  readonly #noShadows = createDepthTarget(1);
  readonly #shadowCamera = new OrthographicCamera();
  readonly uniforms = {
    dioramaLightCount: { value: 0 },
    dioramaLights: { value: new Float32Array(MAX_LIGHTS * 12) },
    dioramaAmbient: { value: [] as number[] },
    dioramaShadowMatrix: { value: new Matrix4() },
    dioramaShadow: { value: new Vector3(-1, 0, 0) },
    dioramaShadowMap: { value: this.#noShadows.depthTexture },
  };

  constructor(
    private readonly game: Game,
    private readonly gl: WebGLRenderer,
  ) {}

  update(camera: Camera, alpha: number, drawDepth: (camera: Camera, target: WebGLRenderTarget) => void): void {
    const { game, uniforms } = this;
    const { sky, horizon, ground, ambient } = environmentOf(game);
    const [haze, below, above] = [horizon, ground, sky].map((color) => linearColor(color).slice(0, 3));
    uniforms.dioramaAmbient.value = [...below, ...above].map(
      (channel, at) => ((channel * 2 + haze[at % 3]) / 3) * ambient,
    );
    this.gl.initRenderTarget(this.#noShadows);
    uniforms.dioramaShadowMap.value = this.#noShadows.depthTexture;
    uniforms.dioramaShadow.value.x = -1;

    const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
    const lights = [...game.store(Light).rows]
      .filter(([entity]) => entity.active)
      .map(([entity, light]) => {
        const matrix = new Matrix4();
        writeDrawnMatrix(game.world.transforms, entity.slot, alpha, matrix.elements, 0);
        const position = new Vector3().setFromMatrixPosition(matrix);
        const direction = new Vector3().setFromMatrixColumn(matrix, 2).normalize().negate();
        return { light, position, direction, distance: light.type === "directional" ? -1 : position.distanceTo(eye) };
      })
      .sort((a, b) => a.distance - b.distance)
      .slice(0, MAX_LIGHTS);
    uniforms.dioramaLightCount.value = lights.length;
    for (const [slot, { light, position, direction }] of lights.entries()) {
      const cosine = (share: number): number => Math.cos((light.angle / 2) * share * RADIANS_PER_DEGREE);
      const [edge, core] = light.type === "spot" ? [cosine(1), cosine(0.8)] : [-3, -2];
      const color = linearColor(light.color).map((channel) => channel * light.intensity);
      const range = light.type === "directional" ? 0 : light.range;
      uniforms.dioramaLights.value.set([...position, range, ...direction, edge, ...color.slice(0, 3), core], slot * 12);
    }

    const sun = lights.findIndex(({ light }) => light.type === "directional" && light.shadows);
    if (sun < 0) return;
    const width = lights[sun].light.shadowDistance;
    const centre = eye.addScaledVector(camera.getWorldDirection(new Vector3()), width * 0.4);
    const shadowCamera = this.#aimShadowCamera(centre, lights[sun].direction, width);
    drawDepth(shadowCamera, this.#shadowMap);
    uniforms.dioramaShadowMatrix.value.multiplyMatrices(shadowCamera.projectionMatrix, shadowCamera.matrixWorldInverse);
    uniforms.dioramaShadow.value.set(sun, 1 / SHADOW_MAP_SIZE, width / SHADOW_MAP_SIZE);
    uniforms.dioramaShadowMap.value = this.#shadowMap.depthTexture;
  }

  dispose(): void {
    this.#shadowMap.dispose();
    this.#noShadows.dispose();
  }

  #aimShadowCamera(centre: Vector3, direction: Vector3, width: number): OrthographicCamera {
    const half = width / 2;
    const frame = { left: -half, right: half, top: half, bottom: -half, near: -width * 2, far: width };
    const camera = Object.assign(this.#shadowCamera, frame);
    camera.position.setScalar(0);
    camera.lookAt(direction);
    // It moves in whole texels, or shadow edges would crawl as the view does.
    const texel = width / SHADOW_MAP_SIZE;
    camera.position.copy(centre).applyQuaternion(camera.quaternion.clone().invert());
    camera.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }
}
