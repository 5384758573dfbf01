import { ColladaParser, type Primitive } from "three/addons/loaders/collada/ColladaParser.js";

const elementsIn = (parent: Node): Element[] =>
  Array.from(parent.childNodes).filter(({ nodeType }) => nodeType === 1) as Element[];

/** Adds what three's parser passes over in silence, or cannot do without. */
export class WholeColladaParser extends ColladaParser {
  override parseAsset(asset: Element | undefined): { unit: number; upAxis: string } {
    return asset ? super.parseAsset(asset) : { unit: 1, upAxis: "Y_UP" };
  }

  /** An id is optional, and clips without one would replace each other. */
  override parseAnimationClip(clip: Element): void {
    const name = clip.getAttribute("name") || clip.getAttribute("id") || "";
    clip.setAttribute("id", name in this.library.clips ? `${name} ${Object.keys(this.library.clips).length}` : name);
    super.parseAnimationClip(clip);
  }

  /** 3ds Max counts its sets of UVs from 1. */
  override parseGeometryPrimitive(element: Element): Primitive {
    const primitive = super.parseGeometryPrimitive(element);
    const inputs = Object.entries(primitive.inputs);
    const sets = inputs
      .map(([name]) => name)
      .filter((name) => name.startsWith("TEXCOORD"))
      .sort();
    const renamed = (name: string): string => (sets.includes(name) ? `TEXCOORD${sets.indexOf(name) || ""}` : name);
    return { ...primitive, inputs: Object.fromEntries(inputs.map(([name, input]) => [renamed(name), input])) };
  }

  override parseGeometry(geometry: Element): void {
    super.parseGeometry(geometry);
    for (const element of elementsIn(geometry).flatMap(elementsIn)) {
      if (element.nodeName !== "tristrips" && element.nodeName !== "trifans") continue;
      this.library.geometries[geometry.getAttribute("id") as string].primitives.push(this.#listed(element));
    }
  }

  #listed(element: Element): Primitive {
    const primitive = this.parseGeometryPrimitive(element);
    const { stride } = primitive;
    const p: number[] = [];
    for (const run of elementsIn(element).filter(({ nodeName }) => nodeName === "p")) {
      const indices = run.textContent.trim().split(/\s+/).map(Number);
      for (let at = 0; (at + 3) * stride <= indices.length; at++) {
        const corners =
          element.nodeName === "trifans" ? [0, at + 1, at + 2] : [at, at + 1 + (at % 2), at + 2 - (at % 2)];
        for (const corner of corners) p.push(...indices.slice(corner * stride, (corner + 1) * stride));
      }
    }
    return { ...primitive, type: "triangles", count: p.length / stride / 3, p };
  }
}
