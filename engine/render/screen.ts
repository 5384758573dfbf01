import { BufferAttribute, BufferGeometry, type Camera, InstancedMesh, Matrix4, Vector3 } from "three";
import type { Surface } from "./surface.ts";

/** How far in front of the camera a program finds `vPosition`, in metres. */
const DISTANCE = 100;

/**
 * One triangle that covers the picture at the far plane, so that any program can be a sky or a post effect. Its `uv`
 * spans the picture, and its model matrix puts each point on the ray through its pixel.
 */
export class Screen {
  readonly #mesh: InstancedMesh;
  readonly #matrix = new Matrix4();

  constructor() {
    const geometry = new BufferGeometry();
    const attributes = {
      position: [-1, -1, -1, 3, -1, -1, -1, 3, -1],
      normal: [0, 0, 1, 0, 0, 1, 0, 0, 1],
      uv: [0, 0, 2, 0, 0, 2],
      color: Array(12).fill(1),
    };
    for (const [name, values] of Object.entries(attributes)) {
      geometry.setAttribute(name, new BufferAttribute(Float32Array.from(values), values.length / 3));
    }
    this.#mesh = new InstancedMesh(geometry, undefined, 1);
    this.#mesh.frustumCulled = false;
  }

  /** What to draw: nothing while the program compiles. */
  aim(surface: Surface, camera: Camera): InstancedMesh[] {
    const material = surface.variant("screen");
    if (!material) return [];
    const { 0: x, 5: y, 15: isOrthographic } = camera.projectionMatrix.elements;
    // Parallel rays would all see one point of the sky, so an orthographic camera gets a narrow view of it.
    const up = DISTANCE * (isOrthographic ? 0.25 : 1 / y);
    const matrix = this.#matrix.copy(camera.matrixWorld).scale(new Vector3((up * y) / x, up, DISTANCE));
    // In place of a slot. The linker's code then takes the corners as they are.
    matrix.elements[3] = -1;
    this.#mesh.setMatrixAt(0, matrix);
    this.#mesh.instanceMatrix.needsUpdate = true;
    this.#mesh.material = material;
    return [this.#mesh];
  }

  dispose(): void {
    this.#mesh.dispose();
    this.#mesh.geometry.dispose();
  }
}
