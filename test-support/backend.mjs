import { endpoints } from "../src-main/server/api.ts";
import { Backend } from "../src-main/server/backend.ts";

const overTheWire = (value) => JSON.parse(JSON.stringify({ value })).value;

/** A backend with a project open and no listener. `call` does what the page's `api` does. */
export async function openBackend(project) {
  const backend = new Backend({}, undefined);
  await backend.openProject(project);
  return {
    call: async (name, input = {}) => overTheWire(await endpoints[name].call(overTheWire(input), backend)),
    close: () => backend.closeProject(),
  };
}
