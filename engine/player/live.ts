// The entry point of the Play frame, which ties a game to the editor. Exports leave this out.

import { messageOf } from "../core/problem.ts";
import { recordOf, rowsOf } from "../live/inspect.ts";
import { LogQueue } from "../live/log-queue.ts";
import type { CodeSource } from "../live/project-code.ts";
import { type Report, Session } from "../live/session.ts";
import { Timeline } from "../live/timeline.ts";
import { watchedClocks } from "../live/wall-clock.ts";
import { type EngineModules, sourceOf, type WrappedCode } from "../live/wrapped-code.ts";
import { contextOf } from "../render/create-gl.ts";
import { createConsole } from "./console.ts";
import { openFiles } from "./files.ts";
import { type Manifest, PAGE } from "./manifest.ts";
import type { FromGame, ToGame } from "./messages.ts";
import { resourceRows } from "./resource-rows.ts";

const REPORT_MS = 100;
/** A large world's rows are sent less often. */
const MS_PER_ROW = 0.05;
/** How many readings of the wall clock are traced, for each version of the code. */
const TRACED_READINGS = 50;

function post(message: FromGame): void {
  // The frame is not told the editor's address, and only the editor knows the frame's.
  parent.postMessage(message, "*");
}

function listenToEditor(listener: (message: ToGame) => void): void {
  addEventListener("message", ({ source, data }: MessageEvent<ToGame>) => source === parent && listener(data));
}

/** The editor's side of things, as the frame sees it. */
class Connection {
  session: Session | undefined;
  readonly #logs = new LogQueue((lines) => post({ type: "logs", lines }));
  #codeQueue: Promise<void> = Promise.resolve();
  #inspected: readonly string[] = [];
  #sent = { rows: "", records: "", rowsDueAt: 0 };

  constructor(
    private readonly engine: EngineModules,
    private readonly folder: string,
  ) {
    const own = createConsole((level, text) => {
      if (!this.session?.isSilent) this.#logs.add({ level, text }, () => new Error().stack);
    });
    Object.assign(console, own);
    const onError = (error: unknown): void =>
      this.report({ severity: "error", path: "", message: messageOf(error), stack: (error as Error)?.stack });
    addEventListener("error", ({ error, message }) => onError(error ?? message));
    addEventListener("unhandledrejection", ({ reason }) => onError(reason));
    setInterval(() => this.tell(), REPORT_MS);
  }

  readonly report: Report = ({ severity, message, path, line, stack }) =>
    this.#logs.add({ level: severity, text: message, path, line }, () => stack);

  loadCode(version: number): Promise<CodeSource> {
    const seen = new Set<string | undefined>();
    let readings = 0;
    const clocks = watchedClocks((call) => {
      if (this.session?.player?.isDrawing || readings++ >= TRACED_READINGS) return;
      const { stack } = new Error();
      const place = stack?.match(/game\.js\S+/)?.[0];
      const message = `${call} reads the wall clock, so replays and rewinding will go wrong. Use this.game.time.`;
      if (!seen.has(place)) this.report({ severity: "warning", path: "", message, stack });
      seen.add(place);
    });
    return new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: `${this.folder}game.js?v=${version}` });
      script.onload = () => resolve(sourceOf(Reflect.get(script, "code") as WrappedCode, this.engine, clocks));
      script.onerror = () => reject(new Error("The scripts could not be loaded."));
      document.head.append(script);
    });
  }

  /** Sends what is new. The status always goes, since its absence is how the editor knows of an endless loop. */
  tell(): void {
    this.#logs.flush();
    const { session } = this;
    if (!session) {
      post({ type: "loading" });
      return;
    }
    const { game } = session.timeline;
    const sent = this.#sent;
    post({ type: "status", status: session.status });
    if (performance.now() >= sent.rowsDueAt) {
      const rows = rowsOf(game);
      const text = JSON.stringify(rows);
      if (text !== sent.rows) post({ type: "rows", rows });
      Object.assign(sent, { rows: text, rowsDueAt: performance.now() + rows.length * MS_PER_ROW });
    }
    const entities = this.#inspected.flatMap((id) => game.world.byId(id) ?? []);
    const json = JSON.stringify(Object.fromEntries(entities.map((entity) => [entity.id, recordOf(entity)])));
    if (json !== sent.records) post({ type: "records", json });
    sent.records = json;
    const profile = session.player.profiler?.take();
    if (profile) post({ type: "profile", profile });
  }

  receive(message: ToGame, session: Session): unknown {
    switch (message.type) {
      case "assets":
        return session.timeline.updateAssets(message.entries);
      case "code":
        // The game goes on while the code arrives.
        this.#codeQueue = this.#codeQueue
          .then(() => this.loadCode(message.version))
          .then((source) => session.swap(source), reportError);
        return undefined;
      case "pause":
        return session.pause(message.isPaused);
      case "follow":
        return session.follow(message.follows);
      case "speed":
        return session.setSpeed(message.speed);
      case "step":
        return session.step();
      case "seek":
        return session.seek(message.tick);
      case "replay to here":
        return session.replayToHere();
      case "make replay":
        return session.makeReplay().then((text) => post({ type: "replay", text }));
      case "edit":
        // After any code that it needs.
        return this.#codeQueue.then(() => session.edit(message.edits)).then(() => this.#inspect(this.#inspected));
      case "inspect":
        return this.#inspect(message.ids);
      case "profile":
        return session.setProfiling(message.isOn);
      case "list resources":
        return post({ type: "resources", rows: resourceRows(session.timeline.game.resources) });
      case "start":
        return undefined;
    }
  }

  #inspect(ids: readonly string[]): void {
    this.#inspected = ids;
    this.#sent.records = "";
    this.tell();
  }
}

/** While the game has the keyboard, the editor's play shortcuts must still work. */
function forwardShortcuts(keys: readonly string[]): void {
  const forward = (event: KeyboardEvent): void => {
    const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
    if (!(ctrlKey || metaKey) || !keys.includes(key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    post({ type: "key", key, code, ctrlKey, metaKey, shiftKey, altKey });
  };
  addEventListener("keydown", forward, { capture: true });
}

/** A frame that has loaded ahead has no size until it is shown, and a game may ask for its size at once. */
async function whenShown(): Promise<void> {
  while (innerWidth === 0) await new Promise((resolve) => addEventListener("resize", resolve, { once: true }));
}

async function play(engine: EngineModules, start: ToGame & { type: "start" }): Promise<void> {
  const connection = new Connection(engine, start.folder);
  const notice = document.getElementById(PAGE.message) as HTMLElement;
  listenToEditor((message) => connection.session && connection.receive(message, connection.session));
  try {
    const loadingCode = connection.loadCode(0);
    const manifest: Manifest = await (await fetch(`${start.folder}manifest.json`)).json();
    const readFile = openFiles(document, start.folder, manifest, () => {});
    const [source] = await Promise.all([loadingCode, whenShown()]);
    const { saved, replay = { seed: Math.floor(Math.random() * 2 ** 31), ticks: 0, events: [] } } = start;
    forwardShortcuts(start.shortcutKeys);
    const timeline = new Timeline({ manifest, readFile, source, replay, saved });
    timeline.saved.on((text) => post({ type: "saved", text }));
    const session: Session = new Session(timeline, replay, connection.report, () => {
      Object.assign(window, { diorama: session.player });
      connection.tell();
    });
    await session.start(document.querySelector("canvas") as HTMLCanvasElement);
    connection.session = session;
    notice.remove();
    post({ type: "started" });
    connection.tell();
  } catch (error) {
    notice.textContent = messageOf(error);
    reportError(error);
  }
}

export function startLive(engine: EngineModules): void {
  listenToEditor((message) => message.type === "start" && play(engine, message));
  post({ type: "ready" });
  // What needs no game is done while waiting for one.
  contextOf(document.querySelector("canvas") as HTMLCanvasElement);
  void (engine["physics/rigid/rigid.ts"] as typeof import("../physics/rigid/rigid.ts") | undefined)?.loadRapier();
}
