import type { BufferAttribute, BufferGeometry } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Draw } from "./draw.ts";
import type { Run } from "./run.ts";

/** Drawing a larger mesh takes longer than binding it does. */
const LARGEST_MESH = 4096;
/** In vertices, so that 16 bits index them. */
const PAGE_SIZE = 65_534;

interface Place {
  page: BufferGeometry;
  firstVertex: number;
  firstIndex: number;
}

const verticesOf = (part: BufferGeometry): number => part.attributes.position.count;

function layoutOf({ attributes }: BufferGeometry): string {
  const described = Object.entries(attributes as Record<string, BufferAttribute>).map(
    ([name, { array, itemSize, normalized }]) => [name, array.constructor.name, itemSize, normalized],
  );
  return described.sort().join();
}

/** Copies small meshes end to end into shared geometries, since one call can only draw from one set of buffers. */
export class MeshPages {
  /** By the attributes that a mesh's parts share. */
  readonly #places = new WeakMap<object, Place>();

  /** Points a run's draws at their pages. New pages are made once `enough` draws lack one, so that none is tiny. */
  place({ draws, length }: Run, enough: number): void {
    const strays: Draw[] = [];
    for (let at = 0; at < length; at++) if (!draws[at].isPlaced && !this.#find(draws[at])) strays.push(draws[at]);
    if (strays.length < enough) return;
    const byLayout = new Map<string, BufferGeometry[]>();
    for (const part of new Map(strays.map(({ part }) => [part.attributes, part])).values()) {
      const layout = layoutOf(part);
      if (!byLayout.has(layout)) byLayout.set(layout, []);
      byLayout.get(layout)?.push(part);
    }
    for (const parts of byLayout.values()) {
      for (let from = 0, to = 0; from < parts.length; from = to) {
        for (let size = 0; to < parts.length && size + verticesOf(parts[to]) <= PAGE_SIZE; to++) {
          size += verticesOf(parts[to]);
        }
        this.#addPage(parts.slice(from, to));
      }
    }
    for (const draw of strays) this.#find(draw);
  }

  /** Returns false if it has no page and could have one. */
  #find(draw: Draw): boolean {
    const { part } = draw;
    draw.isPlaced ||= Boolean(part.userData.mode) || verticesOf(part) > LARGEST_MESH;
    const place = draw.isPlaced ? undefined : this.#places.get(part.attributes);
    if (place) {
      draw.source = place.page;
      draw.firstVertex = place.firstVertex;
      draw.firstIndex += place.firstIndex;
      draw.isPlaced = true;
    }
    return draw.isPlaced;
  }

  /** The page is freed with the last of its meshes. */
  #addPage(parts: BufferGeometry[]): void {
    const page = mergeGeometries(parts);
    let left = parts.length;
    let firstVertex = 0;
    let firstIndex = 0;
    for (const part of parts) {
      this.#places.set(part.attributes, { page, firstVertex, firstIndex });
      firstVertex += verticesOf(part);
      firstIndex += part.index?.count ?? 0;
      part.addEventListener("dispose", () => --left === 0 && page.dispose());
    }
  }
}
