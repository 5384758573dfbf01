import {
  type Camera,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  RedFormat,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import type { Component } from "../core/component.ts";
import { RADIANS_PER_DEGREE } from "../core/trig.ts";
import { SHADOW_NEAR, SHADOW_SIZE, SHADOW_TILES_ACROSS, WIDEST_SHADOW } from "../shader/light-limits.ts";
import type { Light } from "./light.ts";

export interface PlacedLight {
  light: Component<typeof Light>;
  position: Vector3;
  direction: Vector3;
  /** Of half its cone. Below −1 for a light that has none. */
  cosine: number;
}

export type DrawDepth = (camera: Camera, target: WebGLRenderTarget) => void;

function createDepthTarget(size: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(size, size);
  depthTexture.compareFunction = LessEqualCompare;
  depthTexture.magFilter = LinearFilter;
  depthTexture.minFilter = LinearFilter;
  return new WebGLRenderTarget(size, size, { depthTexture, format: RedFormat });
}

/** One depth texture holds every shadow: the sun's square, then a tile for each spot light and six for each point. */
export class Shadows {
  readonly #map = createDepthTarget(SHADOW_SIZE);
  /** Bound while there is no map to read: WebGL refuses to draw without a depth texture there. */
  readonly #none = createDepthTarget(1);
  readonly #sunCamera = new OrthographicCamera();
  readonly #tileCamera = new PerspectiveCamera();
  readonly uniforms = {
    dioramaShadowMatrix: { value: new Matrix4() },
    dioramaShadow: { value: [1, 0] },
    dioramaShadowMap: { value: this.#none.depthTexture },
  };

  constructor(private readonly gl: WebGLRenderer) {
    // Now, because it asks the driver questions that would later wait behind the compiles.
    this.unbind();
  }

  unbind(): void {
    if (!this.gl.properties.has(this.#none)) this.gl.initRenderTarget(this.#none);
    this.uniforms.dioramaShadowMap.value = this.#none.depthTexture;
  }

  /** Returns each light's first tile, or −1 for one that casts no shadow or comes too late for a place. */
  draw(lights: readonly PlacedLight[], view: Camera, drawDepth: DrawDepth): number[] {
    if (!lights.some(({ light }) => light.shadows)) return [];
    const map = this.#map;
    const drawPart = (camera: Camera, x: number, y: number, size: number): void => {
      map.viewport.copy(map.scissor.set(x, y, size, size));
      map.scissorTest = true;
      camera.updateMatrixWorld();
      drawDepth(camera, map);
      anyDrawn = true;
    };
    let anyDrawn = false;
    let nextTile = 0;
    // It never shrinks, since lights come and go with the view.
    if (lights.some(({ light }) => light.shadows && light.type !== "directional")) {
      map.setSize(SHADOW_SIZE * 2, SHADOW_SIZE);
    }
    this.uniforms.dioramaShadow.value[0] = SHADOW_SIZE / map.width;
    const tiles = lights.map((placed) => {
      const { type, shadows } = placed.light;
      if (!shadows) return -1;
      if (type === "directional") {
        if (anyDrawn) return -1;
        drawPart(this.#aimSun(placed, view), 0, 0, SHADOW_SIZE);
        return 0;
      }
      const first = nextTile;
      const faces = type === "spot" ? 1 : 6;
      if (first + faces > SHADOW_TILES_ACROSS ** 2) return -1;
      const size = SHADOW_SIZE / SHADOW_TILES_ACROSS;
      for (; nextTile < first + faces; nextTile++) {
        const [column, row] = [nextTile % SHADOW_TILES_ACROSS, Math.floor(nextTile / SHADOW_TILES_ACROSS)];
        drawPart(this.#aimTile(placed, nextTile - first), SHADOW_SIZE + column * size, row * size, size);
      }
      return first;
    });
    if (anyDrawn) this.uniforms.dioramaShadowMap.value = map.depthTexture;
    return tiles;
  }

  dispose(): void {
    this.#map.dispose();
    this.#none.dispose();
  }

  /** `dioramaShadowAt` works out the same frame. */
  #aimTile({ light, position, direction, cosine }: PlacedLight, face: number): Camera {
    const isSpot = light.type === "spot";
    const ahead = isSpot ? direction : new Vector3().setComponent(face >> 1, face % 2 ? -1 : 1);
    const spread = 1.02 * (isSpot ? Math.tan(Math.acos(Math.max(cosine, WIDEST_SHADOW))) : 1);
    const fov = (2 * Math.atan(spread)) / RADIANS_PER_DEGREE;
    const camera = Object.assign(this.#tileCamera, { fov, near: SHADOW_NEAR, far: light.range });
    camera.up.setScalar(0).setComponent(Math.abs(ahead.y) > 0.99 ? 2 : 1, 1);
    camera.position.copy(position);
    camera.lookAt(position.clone().add(ahead));
    camera.updateProjectionMatrix();
    return camera;
  }

  #aimSun({ light: { shadowDistance: width }, direction }: PlacedLight, view: Camera): Camera {
    const half = width / 2;
    const frame = { left: -half, right: half, top: half, bottom: -half, near: -width * 2, far: width };
    const camera = Object.assign(this.#sunCamera, frame);
    camera.position.setScalar(0);
    camera.lookAt(direction);
    // It moves in whole texels, or shadow edges would crawl as the view does.
    const texel = width / SHADOW_SIZE;
    camera.position.set(0, 0, -width * 0.4).applyMatrix4(view.matrixWorld);
    camera.position.applyQuaternion(camera.quaternion.clone().invert());
    camera.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.uniforms.dioramaShadowMatrix.value.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.uniforms.dioramaShadow.value[1] = texel;
    return camera;
  }
}
