import type { Problem } from "../../engine/core/problem.ts";
import { Signal } from "../../engine/core/signal.ts";
import type { Api, ApiFailure } from "../../src-main/server/api.ts";
import type { BackendEvent } from "../../src-main/server/backend.ts";

export class ApiError extends Error {
  readonly problems: readonly Problem[];

  constructor({ message, problems = [] }: ApiFailure) {
    super(message);
    this.problems = problems;
  }
}

const token = new URLSearchParams(location.hash.slice(1)).get("token");

/** `path` is relative to `/api/`. Throws an `ApiError` if the backend refuses. */
export async function request(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(`/api/${path}`, { ...options, headers: { Authorization: `Bearer ${token}` } }).catch(
    () => {
      throw new ApiError({ message: "Diorama does not answer. It may have been stopped." });
    },
  );
  if (!response.ok) throw new ApiError(await response.json());
  return response;
}

export const api = new Proxy({} as Api, {
  get:
    (_target, name: string) =>
    async (input = {}) =>
      (await (await request(name, { method: "POST", body: JSON.stringify(input) })).json()).result,
});

export async function readLibraryFile(name: string): Promise<ArrayBuffer> {
  return (await request(`files/${name}`)).arrayBuffer();
}

export async function readDocument(path: string): Promise<{ text: string; hash: string }> {
  const response = await request(`document?${new URLSearchParams({ path })}`);
  return { text: await response.text(), hash: response.headers.get("Hash") ?? "" };
}

/** `replaces` is the hash of the version that was read. Returns the new hash. */
export async function writeDocument(path: string, text: string, replaces: string): Promise<string> {
  const options = { method: "PUT", body: new Blob([text]) };
  return (await request(`document?${new URLSearchParams({ path, replaces })}`, options)).headers.get("Hash") ?? "";
}

/** An existing file is replaced only if it has the hash `replaces`. */
export async function uploadFile(path: string, content: Blob | string, replaces?: string): Promise<void> {
  await request(`upload?${new URLSearchParams({ path, ...(replaces && { replaces }) })}`, {
    method: "PUT",
    body: content,
  });
}

export const backendEvents = new Signal<[BackendEvent]>();

/** Resolves once connected, so that no event after that is missed. */
export async function listenToBackend(onLost: () => void): Promise<void> {
  const { body } = await request("events");
  let unfinished = "";
  const lines = new WritableStream<string>({
    write(chunk) {
      const parts = chunk.split("\n");
      parts[0] = unfinished + parts[0];
      unfinished = parts.pop() as string;
      for (const line of parts) if (line) backendEvents.emit(JSON.parse(line));
    },
  });
  body?.pipeThrough(new TextDecoderStream()).pipeTo(lines).then(onLost, onLost);
}
