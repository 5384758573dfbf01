import { BufferGeometry, Float32BufferAttribute, Group, LineBasicMaterial, LineSegments } from "three";
import type { Pen } from "./pen.ts";

/** A pen's lines as three.js objects. They show faintly where the scene covers them. */
export class PenLines extends Group {
  readonly #materials = [
    new LineBasicMaterial({ vertexColors: true, transparent: true, opacity: 0.4, depthTest: false }),
    new LineBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false }),
  ];
  #geometry = new BufferGeometry();

  show({ positions, colors }: Pen): void {
    this.clear();
    this.#geometry.dispose();
    if (positions.length === 0) return;
    this.#geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positions, 3))
      .setAttribute("color", new Float32BufferAttribute(colors, 3));
    for (const material of this.#materials) this.add(new LineSegments(this.#geometry, material));
  }

  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    for (const part of [this.#geometry, ...this.#materials]) part.dispose();
  }
}
