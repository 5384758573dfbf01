// Each file claims or holds just more than a limit allows. None needs the memory that it claims.

import { Transformer } from "@napi-rs/image";
import { expect, test } from "vitest";
import { png } from "../../test-support/images.mjs";
import { collada, fbx } from "../../test-support/model-files.mjs";
import { importModels } from "../../test-support/models.mjs";

const many = (length, make) => Array.from({ length }, (_, at) => make(at));

async function expectRefusals(cases) {
  const project = await importModels(Object.fromEntries(cases.map(([path, content]) => [path, content])));
  for (const [path, , cause] of cases) {
    expect
      .soft(project.file(path), path)
      .toMatchObject({ status: "failed", problems: [{ path, message: expect.stringContaining(cause) }] });
  }
}

function withSize(header, ...patches) {
  const bytes = Buffer.concat([Buffer.from(header), Buffer.alloc(200)]);
  for (const [method, value, at] of patches) bytes[method](value, at);
  return bytes;
}

const IMAGES = {
  png: (x, y) => withSize(png(1), ["writeUInt32BE", x, 16], ["writeUInt32BE", y, 20]),
  jpg: (x, y) =>
    withSize([0xff, 0xd8, 0xff, 0xe0, 0, 2, 0xff, 0xc0, 0, 17, 8], ["writeUInt16BE", y, 11], ["writeUInt16BE", x, 13]),
  webp: (x, y) => withSize("RIFF\0\0\0\0WEBPVP8X", ["writeUInt32LE", x - 1, 24], ["writeUInt32LE", y - 1, 27]),
  bmp: (x, y) => withSize("BM", ["writeUInt32LE", 40, 14], ["writeUInt32LE", x, 18], ["writeUInt32LE", y, 22]),
  tga: (x, y) => withSize([0, 0, 2], ["writeUInt16LE", x, 12], ["writeUInt16LE", y, 14], ["writeUInt8", 24, 16]),
  hdr: (x, y) => `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${y} +X ${x}\n`,
  ktx2: (x, y) =>
    withSize(
      Buffer.from("«KTX 20»\r\n\x1a\n", "latin1"),
      ["writeUInt32LE", x, 20],
      ["writeUInt32LE", y, 24],
      ["writeUInt32LE", 104, 48],
      ["writeUInt32LE", 28, 52],
      ["writeUInt16LE", 24, 114],
    ),
};

test("an image of any format is refused by its header if it is too wide or has too many pixels", () =>
  expectRefusals(
    Object.entries(IMAGES).flatMap(([format, make]) => [
      [`wide.${format}`, make(16_385, 1), "16385 × 1. The limits are 16384 a side"],
      [`large.${format}`, make(16_384, 8193), "16384 × 8193. The limits are 16384 a side and 128 megapixels"],
    ]),
  ));

test("an image as wide as the limit imports, and a sheet with too many frames is named", async () => {
  const wide = Buffer.concat([IMAGES.tga(16_384, 1), Buffer.alloc(16_384 * 3)]);
  const meta = { version: 1, id: "a", settings: { sheet: "grid", cell: [1, 1] } };
  const { file } = await importModels({ "wide.tga": wide, "a.png": png(1, 257), "a.png.meta": meta });
  expect(file("wide.tga")).toMatchObject({ status: "imported", info: { width: 16_384 } });
  expect(file("a.png").problems[0].message).toMatch(/65,?536/);
});

/** Accessors with no buffer are all zeros. */
function gltf({ vertices = 3, morphs = 0, bones = 0, nodes = 0 }) {
  const attributes = { POSITION: 0, ...(bones && { JOINTS_0: 1, WEIGHTS_0: 2 }) };
  return JSON.stringify({
    asset: { version: "2.0" },
    accessors: [
      { componentType: 5126, type: "VEC3", count: vertices },
      ...(bones ? [5123, 5126].map((componentType) => ({ componentType, type: "VEC4", count: vertices })) : []),
    ],
    meshes: [{ primitives: [{ attributes, targets: many(morphs, () => ({ POSITION: 0 })) }] }],
    nodes: [{ mesh: 0, ...(bones && { skin: 0 }) }, ...many(bones + nodes, () => ({}))],
    skins: bones ? [{ joints: many(bones, (at) => at + 1) }] : [],
    scenes: [{ nodes: many(1 + bones + nodes, (at) => at) }],
  });
}

test("a model is refused past each of its limits", () =>
  expectRefusals([
    ["nodes.gltf", gltf({ nodes: 200_000 }), "200,000 nodes"],
    ["vertices.gltf", gltf({ vertices: 30_000_003 }), "30,000,000 vertices in one mesh"],
    ["morphs.gltf", gltf({ vertices: 30_000, morphs: 267 }), "8,000,000 morphed vertices"],
    ["bones.gltf", gltf({ bones: 4097 }), "4,096 bones"],
    ["unpacked.gltf", gltf({ vertices: 170_000_000 }), "2,000,000,000 bytes"],
    ["corners.obj", `v 0 0 0\nv 1 0 0\nv 0 1 0\nf ${"1 2 3 ".repeat(33_334)}\n`, "100,000 corners"],
    ["deep.dae", collada().replace(/<node.*<\/node>/, "<node>".repeat(514) + "</node>".repeat(514)), "512 levels"],
    [
      "keys.fbx",
      fbx({ take: "Walk" }).replace("46186158000", "46186158000".padEnd(18, "0")).replace("a: 4 }", "a: 8 }"),
      "50,000,000 animation keys",
    ],
  ]));

test("a cut JPEG is refused, though the thumbnail inside it is whole", async () => {
  const [large, small] = [64, 8].map((side) => new Transformer(png(1, side)).jpegSync());
  const segment = Buffer.concat([Buffer.from("ffe10000", "hex"), Buffer.from("JFXX\0\x10"), small]);
  segment.writeUInt16BE(segment.length - 2, 2);
  const photo = Buffer.concat([large.subarray(0, 2), segment, large.subarray(2)]);
  await expectRefusals([["cut.jpg", photo.subarray(0, -100), "ends early"]]);
  const { file } = await importModels({ "whole.jpg": photo });
  expect(file("whole.jpg")).toMatchObject({ status: "imported", info: { width: 64 } });
});

test("an MP3 is refused if it ends inside a frame, or before the count that its encoder wrote", async () => {
  const frame = (...patches) => Buffer.concat([withSize([0xff, 0xfb, 0x90, 0x44], ...patches), Buffer.alloc(213)]);
  const frames = Buffer.concat(many(20, () => frame()));
  const counted = Buffer.concat([
    frame(["write", "Info", 36], ["writeUInt32BE", 1, 40], ["writeUInt32BE", 20, 44]),
    frames,
  ]);
  await expectRefusals([
    ["inside.mp3", frames.subarray(0, -100), "ends early"],
    ["between.mp3", counted.subarray(0, 417 * 10), "ends early"],
  ]);
  const tagged = Buffer.concat([frames, Buffer.from("TAG"), Buffer.alloc(125)]);
  const { file } = await importModels({ "plain.mp3": frames, "tagged.mp3": tagged });
  expect(["plain.mp3", "tagged.mp3"].flatMap((path) => file(path).problems)).toEqual([]);
});
