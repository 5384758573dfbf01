// References have shapes of their own, so they are found without knowing any component or script.

import type { AssetRef } from "../core/assets.ts";
import { isAssetRef, isEntityRef, type Plain } from "../core/values.ts";
import type { JsonPath } from "./json.ts";

/** `at` is reused between calls: copy it to keep it. */
export function forEachAssetRef(json: unknown, visit: (ref: AssetRef, at: JsonPath) => void): void {
  const at: (string | number)[] = [];
  const walk = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    if (isAssetRef(value)) {
      visit(value, at);
      return;
    }
    const isList = Array.isArray(value);
    for (const key in value) {
      if (typeof (value as Plain)[key] !== "object") continue;
      at.push(isList ? Number(key) : key);
      walk((value as Plain)[key]);
      at.pop();
    }
  };
  walk(json);
}

/** Replaces the objects for which `replace` returns anything but false. Parts with no replacement keep their identity. */
function rewrite<Json>(json: Json, replace: (value: object) => unknown): Json {
  if (typeof json !== "object" || json === null) return json;
  const replacement = replace(json);
  if (replacement !== false) return replacement as Json;
  let copy: Json | undefined;
  for (const key in json) {
    const member = rewrite(json[key], replace);
    if (member === json[key]) continue;
    copy ??= (Array.isArray(json) ? [...json] : { ...json }) as Json;
    copy[key] = member;
  }
  return copy ?? json;
}

export function mapAssetRefs<Json>(json: Json, map: (ref: AssetRef) => AssetRef): Json {
  return rewrite(json, (value) => isAssetRef(value) && map(value));
}

/** Null empties the reference. */
export function mapEntityRefs<Json>(json: Json, map: (id: string) => string | null): Json {
  return rewrite(json, (value) => {
    if (!isEntityRef(value)) return false;
    const entity = map(value.entity);
    return entity === value.entity ? value : entity && { entity };
  });
}
