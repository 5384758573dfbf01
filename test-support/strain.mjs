// What the tests that strain the product share. `STRAIN=full` gives each its whole count, and `STRAIN_SEED` other draws.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

const SEED = Number(process.env.STRAIN_SEED ?? 1);

export function countOf(short, full) {
  return process.env.STRAIN === "full" ? full : short;
}

/** The same seed gives the same draws. */
export function draws(seed = SEED) {
  let state = Math.imul(seed, 0x9e3779b1);
  const fraction = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  const below = (count) => Math.floor(fraction() * count);
  return { fraction, below, pick: (items) => items[below(items.length)] };
}

/** Every file under a folder, by its path there, with a character for each byte. */
export function filesUnder(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return Object.fromEntries(
    paths.map((file) => [relative(folder, file).replaceAll("\\", "/"), readFileSync(file, "latin1")]),
  );
}

/** Talks to what `startBackend` returned, as the page does. A refusal throws its message. */
export function clientOf({ address, backend }) {
  const { origin, hash } = new URL(address);
  const request = async (path, options) => {
    const headers = { Authorization: `Bearer ${hash.split("=")[1]}` };
    const response = await fetch(`${origin}/api/${path}`, { ...options, headers });
    if (!response.ok) throw new Error((await response.json()).message);
    return response;
  };
  const put = (route, path, body, replaces) =>
    request(`${route}?${new URLSearchParams({ path, ...(replaces && { replaces }) })}`, { method: "PUT", body });
  const ended = once(backend, "exit");
  return {
    call: async (name, input = {}) =>
      (await (await request(name, { method: "POST", body: JSON.stringify(input) })).json()).result,
    save: (...given) => put("document", ...given),
    upload: (...given) => put("upload", ...given),
    kill() {
      backend.kill("SIGKILL");
      return ended;
    },
  };
}
