import { test as base, expect } from "@playwright/test";
import { startBackend, tempFolder } from "../../test-support/projects.mjs";
import { chooseNative, electronBinary, launchDesktop, openedByApp, openInWindow } from "./desktop.ts";
import { lag } from "./lag.ts";

export { startBackend };

/** The editor as a user handles it. */
export class Editor {
  backend;

  /** `app` is the Electron app whose window `page` is, if it is one. */
  constructor(
    public page,
    readonly app?,
  ) {}

  /** Opens a project, or without one the start screen. */
  async open(project?: string) {
    if (this.app) await openInWindow(this.page, project);
    else {
      this.backend?.kill();
      const { address, backend } = await startBackend(project);
      this.backend = backend;
      await this.page.goto(address);
    }
    if (project) await expect(this.viewport).toBeVisible();
  }

  /** Returns the browser tab that an action opens. */
  async opensInBrowser(action) {
    if (this.app) return openedByApp(this.app, action);
    const [tab] = await Promise.all([this.page.context().waitForEvent("page"), action()]);
    return tab;
  }

  panel(name) {
    // The docking library names the frame around a panel alike.
    return this.page.getByRole("region", { name, exact: true }).and(this.page.locator(".panel"));
  }

  get viewport() {
    return this.page.getByRole("application", { name: "Scene view" });
  }

  get gameFrame() {
    return this.page.locator('iframe[title="Game"]');
  }

  entity(name) {
    return this.panel("Hierarchy").getByRole("treeitem", { name, exact: true });
  }

  asset(name) {
    return this.panel("Assets").getByRole("option", { name, exact: true });
  }

  field(label) {
    return this.panel("Inspector").getByLabel(label, { exact: true });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async setField(label, text) {
    await this.field(label).click();
    await this.page.keyboard.type(String(text));
    await this.page.keyboard.press("Enter");
  }

  async menu(title, ...items) {
    if (this.app) return chooseNative(this.app, [title, ...items]);
    await this.page.getByRole("menubar").getByRole("menuitem", { name: title, exact: true }).click();
    await this.choose(...items);
  }

  /** Picks from the open menu, through its submenus. */
  async choose(...items) {
    for (const name of items) {
      const menu = this.page.getByRole("menu").last();
      await menu.getByRole("menuitem", { name }).or(menu.getByRole("menuitemcheckbox", { name })).first().click();
    }
    // A command runs two timers after its click, and a key sent at once could overtake it. Some reload the page.
    await this.page
      .evaluate(() => new Promise((done) => setTimeout(() => setTimeout(() => setTimeout(done)))))
      .catch(() => {});
  }

  /** A point of an element, from fractions of its size. */
  async pointIn(target, u = 0.5, v = 0.5) {
    // Handles follow an edit only once the page has rendered it and the Scene view has drawn.
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    });
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width * u, y: y + height * v };
  }

  async drag(from, dx, dy, button = "left") {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(from.x + dx, from.y + dy, { steps: 4 });
    await this.page.mouse.up({ button });
  }

  /** Holds back the page's next call of an endpoint, as a slow machine would, until the result is called. */
  async hold(endpoint) {
    let release = () => {};
    const held = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/api/${endpoint}`, (route) => held.then(() => route.continue()), { times: 1 });
    return release;
  }

  async save() {
    await this.page.keyboard.press("ControlOrMeta+s");
    await expect(this.page.getByRole("img", { name: "Unsaved changes" })).toBeHidden();
  }
}

/** Gives a test an `editor`, and fails it if the editor's page throws. */
export const test = base.extend({
  app: async ({ playwright }, use, { project }) => {
    // The layout and theme persist, and must not pass from one test to the next.
    process.env.DIORAMA_USER_DATA = tempFolder();
    if (project.name !== "electron") return use(undefined);
    base.skip(!electronBinary(), "Electron's binary or a display is missing.");
    const app = await launchDesktop(playwright);
    const main = app.process();
    await use(app);
    main.kill("SIGKILL");
  },
  page: async ({ app, page }, use) => {
    const window = await app?.firstWindow();
    await window?.setViewportSize(page.viewportSize());
    await use(window ?? page);
  },
  editor: async ({ page, app }, use) => {
    const editor = new Editor(page, app);
    const errors = [];
    if (process.env.DIORAMA_TEST_LAG) await page.addInitScript(lag, Number(process.env.DIORAMA_TEST_LAG));
    page.on("pageerror", (error) => error.stack?.includes("//127.0.0.1") && errors.push(error.stack));
    page.on("dialog", (dialog) => app || dialog.accept());
    await use(editor);
    editor.backend?.kill();
    expect(errors).toEqual([]);
  },
});

export { expect };
