import type { BufferGeometry, RawShaderMaterial } from "three";
import type { Crowd } from "./crowd.ts";
import type { Deformer } from "./deformer.ts";
import type { GpuProgram, Variant } from "./gpu-program.ts";
import type { Binding } from "./mesh-buffers.ts";
import type { Run } from "./run.ts";

/** What `Surface.variant` keeps in a material's `userData`. */
export interface MaterialFacts {
  program: GpuProgram;
  variant: Variant;
  /** Equal for materials that differ only in the uniforms below. */
  likeness: string;
  /** Its own uniforms that hold numbers, and what they hold now. */
  names: readonly string[];
  values: readonly unknown[];
}

/** The draws whose materials have one likeness, and so can share a run. */
export interface Family {
  /** The latest for plain entities, and for mirrored ones. */
  readonly runs: (Run | undefined)[];
  crowd: Crowd | undefined;
}

/** A submesh in one material. These are kept between frames, so that drawing one looks nothing up. */
export class Draw {
  /** The next of the same entity. */
  next: Draw | null = null;
  /** It is drawn after all that is opaque, from far to near. */
  isSorted = false;
  /** It must come after what was added to the pass before it. */
  keepsTurn = false;
  readsScene = false;
  readonly values: readonly unknown[];
  binding: Binding | undefined;
  /** Its family's crowd has seen its values. */
  isCompared = false;
  /** Where a crowd finds its vertices and indexes: in the part itself, until a page has them. */
  source: BufferGeometry;
  isPlaced = false;
  firstVertex = 0;
  firstIndex: number;
  readonly indexCount: number;

  constructor(
    readonly part: BufferGeometry,
    readonly material: RawShaderMaterial,
    readonly family: Family,
    readonly deformer: Deformer | undefined,
  ) {
    this.values = (material.userData as MaterialFacts).values;
    this.source = part;
    this.firstIndex = part.drawRange.start;
    this.indexCount = Math.min(part.drawRange.count, (part.index?.count ?? 0) - this.firstIndex);
  }
}
