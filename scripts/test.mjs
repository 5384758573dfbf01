import { installBrowser } from "./browser.mjs";
import { attempt, installPackages, run } from "./shell.mjs";

installPackages();
installBrowser();
attempt("git config core.hooksPath .githooks");
run("npm run --silent check");
run("node scripts/build.mjs");
run("vitest run");
run("playwright test");
