import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { makeProject, tempFolder } from "../../test-support/projects.mjs";
import { type EditorServer, startEditor } from "./server.ts";

const project = makeProject({ "unused.frag": "void main() {}" }, "starter");
const outside = tempFolder();
let server: EditorServer;
let address: URL;
let token: string;

beforeAll(async () => {
  writeFileSync(join(outside, "secret.txt"), "secret");
  symlinkSync(outside, join(project, "assets", "link"), "junction");
  server = await startEditor({ folder: project });
  address = new URL(server.address);
  token = address.hash.replace("#token=", "");
});
afterAll(() => server.close());

/** Not fetch, which would tidy the path and refuse to set Host. */
function send(method, path, { headers = {}, body = "", port = address.port } = {}) {
  return new Promise((resolve, reject) => {
    const sending = request({ host: "127.0.0.1", port, method, path, headers, agent: false }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join("") });
    });
    sending.on("error", reject).end(body);
  });
}

const authorised = () => ({ Authorization: `Bearer ${token}` });
const call = (name, input, headers = authorised()) =>
  send("POST", `/api/${name}`, { headers, body: JSON.stringify(input) });
const read = ({ path }, headers = authorised()) =>
  send("GET", `/api/document?${new URLSearchParams({ path })}`, { headers });
const write = ({ text, ...query }) =>
  send("PUT", `/api/document?${new URLSearchParams(query)}`, { headers: authorised(), body: text });
const SCENE = { path: "scenes/main.scene" };

test("the token and the editor's own origin get a file", async () => {
  const { status, text } = await read(SCENE, { ...authorised(), Origin: address.origin });
  expect(status).toBe(200);
  expect(text).toContain("Island");
});

test("nothing about the user's files is served without the token", async () => {
  for (const headers of [{}, { Authorization: "Bearer wrong" }, { Cookie: `token=${token}` }]) {
    expect((await read(SCENE, headers)).status).toBe(401);
    expect((await call("describe", {}, headers)).status).toBe(401);
    for (const path of ["/api/events", "/api/files/x"]) expect((await send("GET", path, { headers })).status).toBe(401);
    expect((await send("PUT", "/api/upload?path=a.txt", { headers })).status).toBe(401);
  }
});

test("a foreign Origin or Host is refused, even with the token", async () => {
  const foreign = [
    { Origin: "http://other.invalid" },
    { Origin: "null" },
    { Origin: `http://localhost:${address.port}` },
    { Host: `other.invalid:${address.port}` },
  ];
  for (const headers of foreign) {
    expect((await read(SCENE, { ...authorised(), ...headers })).status).toBe(403);
    expect((await send("GET", "/", { headers })).status).toBe(403);
  }
});

test.each([
  ["dots", () => `../../${outside.split(/[\\/]/).at(-1)}/secret.txt`],
  ["an absolute path", () => join(outside, "secret.txt")],
  ["a link", () => "link/secret.txt"],
])("a path that leaves the project by %s is refused", async (_how, pathOf) => {
  const path = pathOf();
  expect((await read({ path })).status).toBe(403);
  expect((await write({ path: `${path}.new`, text: "x" })).status).toBe(403);
  const upload = await send("PUT", `/api/upload?${new URLSearchParams({ path: `${path}.new` })}`, {
    headers: authorised(),
  });
  expect(upload.status).toBe(403);
  expect(existsSync(join(outside, "secret.txt.new"))).toBe(false);
});

test("the page and the cache serve only their own files", async () => {
  for (const path of ["/../../package.json", "/%2e%2e/%2e%2e/package.json", "/api/files/..%2F..%2Fdiorama.json"]) {
    const { status, text } = await send("GET", path, { headers: authorised() });
    expect(status).toBeGreaterThanOrEqual(400);
    expect(text).not.toContain("version");
  }
});

test("a save never overwrites a change that it has not seen", async () => {
  const { hash } = (await read({ path: "unused.frag" })).headers;
  writeFileSync(join(project, "assets", "unused.frag"), "// theirs");
  expect((await write({ path: "unused.frag", text: "// ours", replaces: hash })).text).toContain("changed on disk");
  expect(readFileSync(join(project, "assets", "unused.frag"), "utf8")).toBe("// theirs");
});

describe("the game's frame", () => {
  test("gets its build from another site, with no token, API or other file", async () => {
    const { result } = JSON.parse((await call("play", {})).text);
    const game = new URL(result.folder);
    const get = (path) => send("GET", path, { port: game.port, headers: { Host: game.host, ...authorised() } });
    expect(game.hostname).toBe("localhost");
    const page = await get(new URL(result.page).pathname);
    const manifest = await get(`${game.pathname}manifest.json`);
    const code = await get(`${game.pathname}game.js`);
    expect([page.status, manifest.status, code.status]).toEqual([200, 200, 200]);
    expect(result.page + game.href + page.text + manifest.text + code.text).not.toContain(token);
    expect(manifest.text).not.toContain("unused.frag");
    for (const path of ["/wrong/index.html", "/api/events", `${game.pathname}..%2Findex.json`]) {
      expect((await get(path)).status).toBe(404);
    }
  });
});
