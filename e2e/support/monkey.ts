// Runs in the editor's page, since a round trip for each action would make thousands of them too slow.

/** Counts the Scene view's WebGL objects. Add it before the page loads. */
export function countGpuObjects() {
  const live = new Map();
  const { prototype } = WebGL2RenderingContext;
  for (const kind of ["Buffer", "Texture", "Framebuffer", "Renderbuffer", "Program", "VertexArray"]) {
    const [create, remove] = [prototype[`create${kind}`], prototype[`delete${kind}`]];
    prototype[`create${kind}`] = function () {
      const object = create.call(this);
      live.set(object, { kind, context: this });
      return object;
    };
    prototype[`delete${kind}`] = function (object) {
      live.delete(object);
      remove.call(this, object);
    };
  }
  window.gpuObjects = () => {
    const counts = {};
    for (const [object, { kind, context }] of live) {
      if (context.isContextLost()) live.delete(object);
      else if (context.canvas.closest?.('[data-panel="scene"]')) counts[kind] = (counts[kind] ?? 0) + 1;
    }
    return counts;
  };
}

/** Takes one action for each list of draws, which are fractions. Returns what it did. */
export async function act(drawLists) {
  // These leave the editor, or change files in a way that Undo does not cover.
  const SHUNNED =
    /import|export|reveal|close|git|download|rename asset|cut asset|move here|delete asset|duplicate asset|^play|replay|test|assistant|record|extract|new |create|folder|make prefab|code|manual|help|link and save/i;
  const KEYS = [
    ..."wefrgxyzbu12357".split(""),
    ...["Delete", "Delete", "Delete", "Escape", "F2", "Shift+E", "h", "l", "Alt+h", "Enter"],
    ...["Up", "Down", "Left", "Right"].flatMap((side) => [`Arrow${side}`, `Mod+Arrow${side}`]),
    ..."adgcxvvzzzys".split("").map((key) => `Mod+${key}`),
    ...["Mod+Shift+g", "Mod+Shift+v", "Mod+Shift+f"],
  ];
  const TEXTS = ["0", "1", "-3.5", "2*3", "1,5", "1e30", "1e-30", "", "abc", "#ff8800", "<b>é😀", "__proto__", "+=1"];
  const ACTIONS_A_FRAME = 50;
  const POPUP = '.popup, [role="dialog"]';
  let draws = [];
  const draw = () => draws.pop();
  const pick = (items) => items[Math.floor(draw() * items.length)];
  const nameOf = (element) => element.getAttribute("aria-label") ?? element.textContent;
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) =>
        !element.disabled &&
        element.ariaDisabled !== "true" &&
        !SHUNNED.test(nameOf(element)) &&
        element.checkVisibility({ visibilityProperty: true }),
    );
  const point = (element, type, options) => {
    const Kind = type.startsWith("pointer") ? PointerEvent : MouseEvent;
    const init = { bubbles: true, cancelable: true, pointerId: 1, pointerType: "mouse", isPrimary: true, ...options };
    (element.isConnected ? element : document.body).dispatchEvent(new Kind(type, init));
  };
  const press = (keys, target = document.activeElement) => {
    const key = keys.split("+").at(-1);
    const code = key.length > 1 ? key : `${/\d/.test(key) ? "Digit" : "Key"}${key.toUpperCase()}`;
    const mod = navigator.userAgent.includes("Mac") ? "metaKey" : "ctrlKey";
    const held = { [mod]: keys.includes("Mod+"), shiftKey: keys.includes("Shift+"), altKey: keys.includes("Alt+") };
    for (const type of ["keydown", "keyup"]) {
      target.dispatchEvent(new KeyboardEvent(type, { bubbles: true, cancelable: true, key, code, ...held }));
    }
    return keys;
  };
  const placeIn = (element, u = 0.5, v = 0.5) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { clientX: x + width * u, clientY: y + height * v };
  };
  const click = (element, held = {}) => {
    if (!element) return undefined;
    const options = { ...placeIn(element), ...held };
    point(element, "pointerdown", options);
    element.closest("button, [tabindex]")?.focus({ preventScroll: true });
    for (const type of ["pointerup", "click"]) point(element, type, options);
    return nameOf(element);
  };
  const drag = (element, button = 0) => {
    if (!element) return undefined;
    const at = { ...placeIn(element, draw(), draw()), button };
    const [dx, dy] = [draw(), draw()].map((fraction) => (fraction - 0.5) * 60);
    point(element, "pointerdown", at);
    for (let step = 0; step < 3; step++) {
      Object.assign(at, { clientX: at.clientX + dx, clientY: at.clientY + dy });
      point(element, "pointermove", at);
    }
    if (draw() < 0.15) press("Escape");
    point(element, "pointerup", at);
    return element.dataset.grip ?? nameOf(element);
  };
  const change = (input) => {
    if (!input) return undefined;
    const value = input.options ? pick([...input.options])?.value : pick(TEXTS);
    input.focus({ preventScroll: true });
    Reflect.set(Object.getPrototypeOf(input), "value", value, input);
    input.dispatchEvent(new Event(input.options ? "change" : "input", { bubbles: true }));
    return Promise.resolve().then(() => {
      input.blur();
      return `${input.getAttribute("aria-label")} = ${value}`;
    });
  };
  const INPUTS = ':is(input:not([type="checkbox"], [type="search"], [type="file"]), textarea, select)';
  const rows = () => all('[data-panel="hierarchy"] [role="treeitem"]');
  const view = () => all('[role="application"]')[0];
  const context = (element) =>
    element && (point(element, "contextmenu", { ...placeIn(element), button: 2 }) ?? nameOf(element));
  const ACTIONS = [
    [6, "select", () => click(pick(rows()), { shiftKey: draw() < 0.1, ctrlKey: draw() < 0.15 })],
    [
      10,
      "key",
      () => {
        (draw() < 0.6 ? all('[data-panel="hierarchy"] [role="tree"]')[0] : view())?.focus();
        const panel = document.activeElement.closest("[data-panel]")?.dataset.panel;
        return ["hierarchy", "scene"].includes(panel) ? press(pick(KEYS)) : undefined;
      },
    ],
    [5, "type", () => change(pick(all(`[data-panel="inspector"] ${INPUTS}, [role="tree"] input`)))],
    [3, "inspector", () => click(pick(all('[data-panel="inspector"] :is(button, [type="checkbox"])')))],
    [
      1,
      "component",
      () => click(all('[data-panel="inspector"] button').find((button) => /Add Component/.test(button.textContent))),
    ],
    [1, "scrub", () => drag(pick(all('[data-panel="inspector"] .number input')))],
    [2, "handle", () => drag(pick(all("[data-grip]")))],
    [2, "view", () => drag(view(), pick([0, 0, 1, 2]))],
    [
      2,
      "menu",
      () =>
        click(
          pick(all('[role="menubar"] button').flatMap((menu) => Array(menu.textContent === "Add" ? 8 : 1).fill(menu))),
        ),
    ],
    [1, "context", () => context(pick(rows()))],
    [1, "asset", () => click(pick(all('[data-panel="assets"] :is([role="option"], [role="treeitem"])')))],
    [
      1,
      "tab",
      () => click(pick(all(".dv-tab").filter((tab) => /Scene|Inspector|Hierarchy|Assets/.test(tab.textContent)))),
    ],
  ].flatMap(([weight, ...action]) => Array(weight).fill(action));
  const inPopup = (popup) => {
    const items = all('[role^="menuitem"], [role="option"], button').filter((item) => popup.contains(item));
    return items.length > 0 && draw() < 0.9 ? click(pick(items)) : press("Escape", popup);
  };

  // A frame drawn in software costs as much as many actions, so only some of them get one, and none is shown.
  const { requestAnimationFrame: request, cancelAnimationFrame: cancel } = window;
  const held = new Map();
  window.requestAnimationFrame = (callback) => {
    const id = request(() => held.set(id, callback));
    return id;
  };
  window.cancelAnimationFrame = (id) => held.delete(id) || cancel(id);
  const drawFrame = async () => {
    await new Promise((resolve) => request(resolve));
    for (const [id, callback] of [...held]) if (held.delete(id)) callback(performance.now());
  };

  document.documentElement.style.opacity = "0";
  const done = [];
  for (const [index, list] of drawLists.entries()) {
    if (index % ACTIONS_A_FRAME === 0) await drawFrame();
    draws = [...list];
    const popup = [...document.querySelectorAll(POPUP)].at(-1);
    const [kind, action] = popup ? ["popup", () => inPopup(popup)] : pick(ACTIONS);
    const what = await action();
    if (what !== undefined) done.push(`${kind} ${what.slice(0, 60)}`);
    // A menu's command runs two timers after its click. This priority goes ahead of painting.
    if (popup) for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve));
    else await scheduler.postTask(() => {}, { priority: "user-blocking" });
  }
  document.documentElement.style.opacity = "";
  Object.assign(window, { requestAnimationFrame: request, cancelAnimationFrame: cancel });
  await drawFrame();
  return done;
}
