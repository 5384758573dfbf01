import { findBrowser, hasMesa, launchOptions, onPath } from "../src-main/mcp/launch-options.mjs";
import { attempt, run } from "./shell.mjs";

export { launchOptions };

const DEBIAN_PACKAGES = "chromium libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri";

/** Uses a browser on the path, else installs the system's package, else Playwright's. */
export function installBrowser() {
  if (onPath("apt-get") && process.getuid?.() === 0 && !(findBrowser() && hasMesa())) {
    attempt(`apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${DEBIAN_PACKAGES}`);
  }
  if (!findBrowser()) run("playwright install chromium");
}
