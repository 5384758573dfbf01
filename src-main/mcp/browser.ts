import type { Page } from "playwright-core";
import { launchOptions } from "./launch-options.mjs";

/** No request ever leaves the browser: this one is answered from memory, and all others are refused. */
const ADDRESS = "http://localhost/game";
const POLICY = "default-src 'unsafe-inline' 'wasm-unsafe-eval' data: blob:";

/** Lends a headless page of the size that simulations assume. `open` shows `html` in it. */
export async function withPage<Result>(
  html: string,
  seconds: number,
  use: (page: Page, open: (query?: string) => Promise<unknown>) => Promise<Result>,
): Promise<Result> {
  const options = launchOptions();
  if (!options.executablePath)
    throw new Error("Install Chrome, Edge or Chromium, or give its path in DIORAMA_BROWSER.");
  const browser = await (await import("playwright-core")).chromium.launch(options);
  let timer: NodeJS.Timeout | undefined;
  try {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      offline: true,
      serviceWorkers: "block",
      acceptDownloads: false,
    });
    context.setDefaultTimeout(0);
    await context.route("**", (route) =>
      route.request().url().split("?")[0] === ADDRESS
        ? route.fulfill({ body: html, contentType: "text/html", headers: { "Content-Security-Policy": POLICY } })
        : route.abort(),
    );
    const page = await context.newPage();
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`Drawing was stopped after ${seconds} s.`)), seconds * 1000);
    });
    return await Promise.race([use(page, (query = "") => page.goto(`${ADDRESS}?${query}`)), late]);
  } finally {
    clearTimeout(timer);
    await browser.close();
  }
}
