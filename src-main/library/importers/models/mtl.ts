import { once } from "./once.ts";
import {
  fromScreenColor,
  imageAt,
  type MapName,
  makeMaterial,
  type SourceImage,
  type SourceMaterial,
  type SourceTexture,
  type Triple,
} from "./source.ts";

const MAPS = new Map<string, MapName>([
  ["map_kd", "albedo"],
  ["map_ke", "emission"],
  ["map_d", "opacity"],
  ["map_pr", "roughness"],
  ["map_pm", "metallic"],
  ["norm", "normal"],
  ["map_kn", "normal"],
]);

/** An option of a map, such as `-s 2 2 1` or `-clamp on`. The file's name, which may hold spaces, comes after them. */
const OPTION =
  /^-(?:(o|s|t|mm)((?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){1,3})|(bm|boost|texres|blend[uv]|cc|clamp|imfchan|type)\s+(\S+))\s+/i;

function readMap(text: string, imageOf: (path: string) => SourceImage): SourceTexture & { strength: number } {
  const options: Record<string, string> = {};
  let rest = text;
  for (let found = OPTION.exec(rest); found; found = OPTION.exec(rest)) {
    options[found[1] ?? found[3]] = (found[2] ?? found[4]).trim();
    rest = rest.slice(found[0].length);
  }
  const [x = 0, y = 0] = options.o?.split(/\s+/).map(Number) ?? [];
  const [width = 1, height = 1] = options.s?.split(/\s+/).map(Number) ?? [];
  return {
    image: imageOf(rest),
    sampling: options.clamp === "on" ? { wrap: "clamp" } : undefined,
    transform: options.o || options.s ? [width, 0, 0, 0, height, 0, x, y, 1] : undefined,
    strength: Number(options.bm ?? 1),
  };
}

/** `folder` is where the file lies, as seen from the model. */
export function readMtl(text: string, folder: string): SourceMaterial[] {
  const imageOf = once((path: string) => imageAt(...(folder ? [`${folder}/${path}`, path] : [path])));
  // Blender writes normal maps as bump maps. From other programs those are heights, unless named otherwise.
  const isFromBlender = /^#.*Blender/m.test(text);
  return text
    .split(/^[ \t]*newmtl\b/im)
    .slice(1)
    .map((block) => {
      const [name, ...lines] = block.split(/\r\n?|\n/).map((line) => line.trim());
      const values = new Map(lines.map((line) => [line.split(/\s/, 1)[0].toLowerCase(), line.replace(/^\S*\s*/, "")]));
      const number = (key: string): number | undefined => {
        const value = Number.parseFloat(values.get(key) ?? "");
        return Number.isFinite(value) ? value : undefined;
      };
      const color = (key: string, blank: number): Triple => {
        const [red = blank, green = red, blue = red] = (values.get(key)?.split(/\s+/) ?? [])
          .map(Number.parseFloat)
          .filter(Number.isFinite);
        return isFromBlender ? [red, green, blue] : fromScreenColor([red, green, blue]);
      };
      const material = makeMaterial(name);
      for (const [key, value] of values) {
        const isNormal = /^(map_)?bump$/.test(key) && (isFromBlender || /nor|nrm|ddn|_n\b/i.test(value));
        const slot = isNormal ? "normal" : MAPS.get(key);
        if (!slot || !value) continue;
        const { strength, ...texture } = readMap(value, imageOf);
        material.maps[slot] = texture;
        if (slot === "normal") material.normalScale = strength;
      }
      // Programs disagree on which way `Tr` runs, and nobody means a material to be invisible.
      const alpha = number("d") ?? (1 - (number("tr") ?? 0) || 1);
      const shininess = number("ns");
      // A map replaces its colour, which exporters leave at anything from black to grey.
      material.albedo = [...(material.maps.albedo ? ([1, 1, 1] as const) : color("kd", 0.8)), alpha];
      material.emission = material.maps.emission ? [1, 1, 1] : color("ke", 0);
      material.roughness =
        number("pr") ?? (shininess === undefined ? 0.6 : Math.max(0.1, 1 - Math.sqrt(Math.abs(shininess) / 1000)));
      material.metallic = number("pm") ?? 0;
      material.blends = alpha < 1;
      return material;
    });
}
