import { Backend } from "../src-main/server/backend.ts";
import { apiRoutes } from "../src-main/server/routes.ts";

/** A backend with a project open and no listener. `fetch` stands in for the page's. */
export async function openBackend(project) {
  const backend = new Backend({}, undefined);
  await backend.openProject(project);
  const routes = apiRoutes(backend);
  return {
    fetch: async (address, options) => routes.request(address.replace(/^\/api/, ""), options),
    close: () => backend.closeProject(),
  };
}
