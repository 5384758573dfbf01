import { BufferGeometry, Color, Float32BufferAttribute, GLSL3, LineSegments, RawShaderMaterial } from "three";
import type { Drawer } from "../render/drawers.ts";
import type { Pass, SortedSource } from "../render/pass.ts";
import type { Mover } from "./mover.ts";
import { hueOf, outlineOf } from "./outline.ts";
import type { Space } from "./space.ts";

/** Draws the shapes that the back end really uses, over everything else. */
export class ColliderDrawer implements Drawer, SortedSource {
  readonly #material = new RawShaderMaterial({
    glslVersion: GLSL3,
    depthTest: false,
    transparent: true,
    vertexShader: /* glsl */ `
in vec3 position, color;
uniform mat4 viewMatrix, projectionMatrix;
out vec3 vColor;
void main() { vColor = color; gl_Position = projectionMatrix * viewMatrix * vec4(position, 1); }`,
    fragmentShader: "in mediump vec3 vColor; out mediump vec4 color; void main() { color = vec4(vColor, 1); }",
  });
  readonly #lines = Object.assign(new LineSegments(new BufferGeometry(), this.#material), { frustumCulled: false });

  constructor(
    private readonly space: Space,
    private readonly mover: Mover,
    private readonly isOn: () => boolean,
  ) {}

  prepare(): void {
    if (!this.isOn()) return;
    const { geometry } = this.mover;
    const [positions, colors, color] = [[] as number[], [] as number[], new Color()];
    this.space.refresh();
    for (const actor of this.space.actors) {
      for (const part of actor?.parts ?? []) {
        color.setHSL(hueOf(part.actor.slot + part.index * 3.3), 1, 0.6);
        for (const [x, y, z] of outlineOf(part, !geometry.edgesOf, geometry.edgesOf?.(part))) {
          positions.push(part.actor.x + x, part.actor.y + y, part.actor.z + z);
          colors.push(color.r, color.g, color.b);
        }
      }
    }
    this.#lines.geometry.dispose();
    this.#lines.geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positions, 3))
      .setAttribute("color", new Float32BufferAttribute(colors, 3));
  }

  collect(pass: Pass): void {
    if (!this.isOn() || pass.kind !== "color") return;
    // Nothing is nearer than the camera, so this is drawn last.
    const [x, y, z] = pass.camera.matrixWorld.elements.slice(12);
    pass.addSorted(this, 0, x, y, z);
  }

  drawRun(pass: Pass): void {
    pass.objects.push(this.#lines);
  }

  dispose(): void {
    this.#lines.geometry.dispose();
    this.#material.dispose();
  }
}
