import { z } from "zod";
import { FileError } from "../../../engine/core/problem.ts";
import { isPlain } from "../../../engine/core/values.ts";
import { type JsonPath, lineFinder } from "../../../engine/document/json.ts";
import type { SheetAnimation, SheetFrame, SheetInfo } from "../../../engine/render/sheet.ts";
import { DEFAULT_FPS, MAX_SHEET_FRAMES } from "../../../engine/sprite/slicing.ts";
import type { ImportJob, ImportResult } from "../importer.ts";

const point = z.object({ x: z.number(), y: z.number() });
const extent = z.object({ w: z.number(), h: z.number() });
const frameShape = z.object({
  filename: z.string().optional(),
  frame: point.extend(extent.shape),
  rotated: z.boolean().optional(),
  trimmed: z.boolean().optional(),
  spriteSourceSize: point.optional(),
  sourceSize: extent.optional(),
  pivot: point.optional(),
  anchor: point.optional(),
  duration: z.number().optional(),
});
const tagShape = z.object({
  name: z.string(),
  from: z.int().min(0),
  to: z.int().min(0),
  direction: z.string().default("forward"),
  repeat: z.coerce.number().optional(),
});
const restShape = z.object({
  animations: z.record(z.string(), z.array(z.string())).default({}),
  meta: z.object({ image: z.string().optional(), frameTags: z.array(tagShape).default([]) }).prefault({}),
});

/** Aseprite and TexturePacker write the same shape, with the frames in a list or by name. */
export function isPackedSheet(json: unknown): json is { frames: object } {
  if (!isPlain(json) || !isPlain(json.meta) || typeof json.frames !== "object" || !json.frames) return false;
  return Object.values(json.frames).some((frame) => isPlain(frame?.frame));
}

function toFrame(name: string, given: z.output<typeof frameShape>): SheetFrame {
  const { frame, sourceSize, spriteSourceSize: offset, pivot = given.anchor, duration = 1000 / DEFAULT_FPS } = given;
  return {
    name: given.filename ?? name,
    x: frame.x,
    y: frame.y,
    width: frame.w,
    height: frame.h,
    ...(given.rotated && { rotated: true }),
    ...(given.trimmed &&
      sourceSize &&
      offset && { trim: { size: [sourceSize.w, sourceSize.h], offset: [offset.x, offset.y] } }),
    ...(pivot && { pivot: [pivot.x, pivot.y] }),
    duration: duration / 1000,
  };
}

function toAnimation({ from, to, direction, repeat }: z.output<typeof tagShape>): SheetAnimation {
  const frames = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  if (direction.includes("reverse")) frames.reverse();
  const back = direction.includes("pingpong") ? frames.slice(1, -1).reverse() : [];
  return { frames: [...frames, ...back], ...(repeat && { repeat }) };
}

export function importPackedSheet(job: ImportJob, text: string, json: { frames: object }): ImportResult {
  const wrong = (at: JsonPath, message: string): FileError => new FileError(job.path, message, lineFinder(text)(at));
  const read = <Shape extends z.ZodType>(shape: Shape, value: unknown, start: JsonPath): z.output<Shape> => {
    const result = shape.safeParse(value);
    if (result.success) return result.data;
    const at = [...start, ...(result.error.issues[0].path as JsonPath)];
    throw wrong(at, `In this sprite sheet's ${at.join(".")}: ${result.error.issues[0].message}.`);
  };
  const given = Object.entries(json.frames);
  if (given.length > MAX_SHEET_FRAMES) throw new Error(`This sheet has more than ${MAX_SHEET_FRAMES} frames.`);
  const frames = given.map(([name, frame]) => toFrame(name, read(frameShape, frame, ["frames", name])));
  const { meta, animations: lists } = read(restShape, json, []);

  const indices = new Map(frames.map(({ name }, at) => [name, at]));
  const indexOf = (frame: string, animation: string): number => {
    if (!indices.has(frame))
      throw wrong(["animations", animation], `"${animation}" names "${frame}", which is no frame.`);
    return indices.get(frame) as number;
  };
  const tagged = meta.frameTags.map((tag, at) => {
    if (tag.to >= frames.length)
      throw wrong(["meta", "frameTags", at], `The tag "${tag.name}" runs past the last frame.`);
    return [tag.name, toAnimation(tag)];
  });
  const listed = Object.entries(lists).map(([name, list]) => [
    name,
    { frames: list.map((frame) => indexOf(frame, name)) },
  ]);

  const name = meta.image ?? job.path.replace(/^.*\//, "").replace(/\.json$/i, ".png");
  const image = job.findFile(name);
  const animations = Object.fromEntries([...tagged, ...listed]);
  const data: SheetInfo = { image: { asset: image ?? name }, frames, animations };
  return { kind: "sheet", data, info: { frames: frames.length, animations: Object.keys(animations).length, image } };
}
