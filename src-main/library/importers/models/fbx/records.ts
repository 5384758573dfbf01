// Binary and text FBX files hold the same tree of records. This reads either.

import { inflateSync } from "node:zlib";
import { decodeText } from "../../../../project/files.ts";
import { cutShort, damaged, refuseBeyond } from "../limits.ts";

export type Numbers = Float64Array | Float32Array | Int32Array | Uint8Array;
/** Whole numbers too large for a number, as ids may be, are text. */
export type Value = number | string | Numbers;

export interface FbxRecord {
  name: string;
  values: Value[];
  children: FbxRecord[];
}

export interface FbxFile {
  root: FbxRecord;
  version: number;
  isText: boolean;
}

const MAGIC = "Kaydara FBX Binary";
const ARRAYS = { d: Float64Array, f: Float32Array, i: Int32Array, l: BigInt64Array, b: Uint8Array, c: Uint8Array };

export function childOf(record: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return record?.children.find((child) => child.name === name);
}

export function childrenOf(record: FbxRecord | undefined, name: string): FbxRecord[] {
  return record?.children.filter((child) => child.name === name) ?? [];
}

export function textIn(record: FbxRecord | undefined, name: string): string {
  return String(childOf(record, name)?.values[0] ?? "");
}

export function numbersIn(record: FbxRecord | undefined, name: string): Numbers {
  const [first] = childOf(record, name)?.values ?? [];
  return typeof first === "object" ? first : Float64Array.from(first === undefined ? [] : [Number(first)]);
}

function refuseOld(version: number): void {
  if (version >= 7000) return;
  throw new Error(
    `This is FBX ${version / 1000}, and only FBX 7 (2011 and later) is supported. ` +
      "Export it again as a newer FBX or as glTF, or convert it with Autodesk's FBX Converter.",
  );
}

function readBinary(bytes: Uint8Array): FbxFile {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let at = 23;
  let unpacked = 0;
  const skip = (length: number): number => {
    at += length;
    if (at > bytes.length) throw cutShort();
    return at - length;
  };
  const take = (length: number): Uint8Array => bytes.subarray(skip(length), at);
  const word = (): number => view.getUint32(skip(4), true);
  const version = word();
  refuseOld(version);
  const offset = (): number => (version >= 7500 ? word() + word() * 2 ** 32 : word());

  const readArray = (Type: (typeof ARRAYS)[keyof typeof ARRAYS]): Numbers => {
    const [size, isPacked, stored] = [word() * Type.BYTES_PER_ELEMENT, word(), take(word())];
    unpacked += size;
    refuseBeyond("bytes of unpacked data", unpacked);
    let plain = stored;
    try {
      if (isPacked && size > 0) plain = inflateSync(stored, { maxOutputLength: size });
    } catch {
      throw damaged("an array does not unpack");
    }
    if (plain.length < size) throw damaged("an array is shorter than it says");
    const array = new Type(new Uint8Array(plain.subarray(0, size)).buffer);
    return array instanceof BigInt64Array ? Float64Array.from(array, Number) : array;
  };
  const readValue = (): Value => {
    const code = String.fromCharCode(bytes[skip(1)]);
    switch (code) {
      case "B":
      case "C":
      case "Z":
        return bytes[skip(1)];
      case "Y":
        return view.getInt16(skip(2), true);
      case "I":
        return view.getInt32(skip(4), true);
      case "F":
        return view.getFloat32(skip(4), true);
      case "D":
        return view.getFloat64(skip(8), true);
      case "L": {
        const long = view.getBigInt64(skip(8), true);
        return Number.isSafeInteger(Number(long)) ? Number(long) : String(long);
      }
      case "S":
        // An object's name is stored as name, 0, 1, class. Text files have Class::name.
        return decodeText(take(word())).split("\0\x01").reverse().join("::");
      case "R":
        return take(word());
      default:
        if (!Object.hasOwn(ARRAYS, code)) throw damaged("a value has an unknown type");
        return readArray(ARRAYS[code as keyof typeof ARRAYS]);
    }
  };
  const readRecords = (until: number, depth: number): FbxRecord[] => {
    refuseBeyond("levels of nesting", depth);
    const records: FbxRecord[] = [];
    while (at < until) {
      const [end, count, , name] = [offset(), offset(), offset(), decodeText(take(bytes[skip(1)]))];
      if (end === 0) break;
      if (end > bytes.length || count > end - at) throw cutShort();
      const values = Array.from({ length: count }, readValue);
      records.push({ name, values, children: readRecords(end, depth + 1) });
      if (end < at) throw damaged("its records overlap");
      at = end;
    }
    return records;
  };
  return { root: { name: "", values: [], children: readRecords(Infinity, 0) }, version, isText: false };
}

function readText(text: string): FbxFile {
  const version = Number(/FBXVersion:\s*(\d+)/.exec(text)?.[1] ?? Number.NaN);
  if (Number.isNaN(version)) throw new Error("This is not an FBX file.");
  refuseOld(version);
  const open: FbxRecord[] = [{ name: "", values: [], children: [] }];
  let current = open[0];
  const tokens = /;.*|\*\d+\s*\{([^}]*)\}|"([^"]*)"|([\w|]+):|([{}])|([^\s,{}"]+)/g;
  for (const [, array, quoted, name, brace, bare] of text.matchAll(tokens)) {
    if (array !== undefined) {
      const list = array.replace("a:", "").trim();
      current.values.push(Float64Array.from(list ? list.split(",") : [], Number));
    } else if (quoted !== undefined) current.values.push(quoted.replaceAll("&quot;", '"'));
    else if (name) {
      current = { name, values: [], children: [] };
      open[open.length - 1].children.push(current);
    } else if (brace === "{") refuseBeyond("levels of nesting", open.push(current));
    else if (brace && open.length > 1) open.pop();
    else if (bare?.[0] === "*") throw cutShort();
    else if (bare) {
      const isInexact = /^-?\d+$/.test(bare) && !Number.isSafeInteger(Number(bare));
      current.values.push(isInexact || Number.isNaN(Number(bare)) ? bare : Number(bare));
    }
  }
  if (open.length > 1 || !childOf(open[0], "Connections")) throw cutShort();
  return { root: open[0], version, isText: true };
}

export function readRecords(bytes: Uint8Array): FbxFile {
  return decodeText(bytes.subarray(0, MAGIC.length)) === MAGIC ? readBinary(bytes) : readText(decodeText(bytes));
}
