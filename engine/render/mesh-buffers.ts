import type { BufferAttribute, BufferGeometry, WebGLRenderer } from "three";
import type { DriverProgram } from "./gpu-program.ts";

/** A submesh as one program reads it. */
export interface Binding {
  readonly program: DriverProgram;
  readonly isWireframe: boolean;
  readonly vertexArray: WebGLVertexArrayObject;
  readonly mode: number;
  readonly count: number;
  readonly indexType: number;
  readonly indexOffset: number;
  /** The location of `instanceMatrix`, and where it points now. A merged program has none. */
  readonly location: number;
  matrices?: WebGLBuffer;
  offset: number;
}

interface Uploaded {
  /** Its parts share these. */
  readonly buffers: Map<object, WebGLBuffer>;
  readonly parts: Map<BufferGeometry, Map<DriverProgram, Binding>[]>;
}

function typeOf(context: WebGL2RenderingContext, array: object): number {
  const types = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array];
  // WebGL numbers them in this order.
  return context.BYTE + types.findIndex((type) => array instanceof type);
}

/** Each triangle's three sides, as pairs of indexes. */
function edgesOf(index: BufferAttribute["array"]): Uint32Array {
  return Uint32Array.from(
    { length: index.length * 2 },
    (_, at) => index[3 * Math.floor(at / 6) + ((((at % 6) + 1) >> 1) % 3)],
  );
}

/** Uploads a mesh when it is first drawn, and frees it when it is disposed. */
export class MeshBuffers {
  /** By the attributes that a mesh's parts share. */
  readonly #meshes = new Map<object, Uploaded>();
  readonly #context: WebGL2RenderingContext;

  constructor(private readonly gl: WebGLRenderer) {
    this.#context = gl.getContext() as WebGL2RenderingContext;
  }

  /** Making one leaves it bound. */
  bindingOf(part: BufferGeometry, program: DriverProgram, isWireframe: boolean): Binding {
    const known = this.#meshes.get(part.attributes)?.parts.get(part)?.[+isWireframe].get(program);
    return known ?? this.#bind(part, program, isWireframe);
  }

  /** Also for a context that was lost, whose objects are gone already. */
  clear(): void {
    for (const attributes of this.#meshes.keys()) this.#free(attributes);
  }

  #bind(part: BufferGeometry, program: DriverProgram, isWireframe: boolean): Binding {
    const asEdges = isWireframe && !part.userData.mode;
    const context = this.#context;
    const { buffers, parts } = this.#uploadedOf(part);
    const bindBuffer = (target: number, key: object, read: () => ArrayBufferView): void => {
      const isNew = !buffers.has(key);
      if (isNew) buffers.set(key, context.createBuffer());
      context.bindBuffer(target, buffers.get(key) as WebGLBuffer);
      if (isNew) context.bufferData(target, read(), context.STATIC_DRAW);
    };
    const vertexArray = context.createVertexArray();
    context.bindVertexArray(vertexArray);
    const { instanceMatrix, ...inputs } = program.getAttributes();
    for (const [name, { location }] of Object.entries(inputs)) {
      const attribute = part.attributes[name] as BufferAttribute | undefined;
      if (!attribute) continue;
      const { array, itemSize, normalized } = attribute;
      bindBuffer(context.ARRAY_BUFFER, attribute, () => array);
      context.enableVertexAttribArray(location);
      context.vertexAttribPointer(location, itemSize, typeOf(context, array), normalized, 0, 0);
    }
    for (let column = 0; instanceMatrix && column < 4; column++) {
      context.enableVertexAttribArray(instanceMatrix.location + column);
      context.vertexAttribDivisor(instanceMatrix.location + column, 1);
    }
    const index = part.index as BufferAttribute;
    const { array } = index;
    bindBuffer(context.ELEMENT_ARRAY_BUFFER, asEdges ? array : index, () => (asEdges ? edgesOf(array) : array));
    const { start, count } = part.drawRange;
    const { mode } = part.userData;
    const binding: Binding = {
      program,
      isWireframe,
      vertexArray,
      mode: asEdges || mode === "lines" ? context.LINES : mode === "points" ? context.POINTS : context.TRIANGLES,
      count: Math.min(count, array.length - start) * (asEdges ? 2 : 1),
      indexType: asEdges ? context.UNSIGNED_INT : typeOf(context, array),
      indexOffset: start * (asEdges ? 2 * Uint32Array.BYTES_PER_ELEMENT : array.BYTES_PER_ELEMENT),
      location: instanceMatrix?.location,
      offset: 0,
    };
    const kinds = parts.get(part) ?? [new Map(), new Map()];
    parts.set(part, kinds);
    // Editing a shader replaces its program with every keystroke.
    for (const [other, { vertexArray }] of kinds[+isWireframe]) {
      if (!other.program && kinds[+isWireframe].delete(other)) context.deleteVertexArray(vertexArray);
    }
    kinds[+isWireframe].set(program, binding);
    return binding;
  }

  #uploadedOf(part: BufferGeometry): Uploaded {
    const { attributes } = part;
    let uploaded = this.#meshes.get(attributes);
    if (!uploaded) {
      uploaded = { buffers: new Map(), parts: new Map() };
      this.#meshes.set(attributes, uploaded);
      this.gl.info.memory.geometries++;
      part.addEventListener("dispose", () => this.#free(attributes));
    }
    return uploaded;
  }

  #free(attributes: object): void {
    const uploaded = this.#meshes.get(attributes);
    if (!uploaded) return;
    this.#meshes.delete(attributes);
    const { memory } = this.gl.info;
    // three starts its counts again with a new context.
    memory.geometries = Math.max(0, memory.geometries - 1);
    for (const buffer of uploaded.buffers.values()) this.#context.deleteBuffer(buffer);
    for (const bindings of [...uploaded.parts.values()].flat()) {
      for (const { vertexArray } of bindings.values()) this.#context.deleteVertexArray(vertexArray);
    }
  }
}
