import "@fontsource-variable/inter/wght.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./ui/tokens.css";
import "./ui/controls.css";
import "./ui/popups.css";
import "./ui/forms.css";
import { createRoot } from "react-dom/client";
import { FileError } from "../engine/core/problem.ts";
import { reportFailure } from "./state/messages.ts";
import { App } from "./workspace/App.tsx";

// Commands and handlers need no catch of their own: whatever fails is shown.
addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  // It is a refusal that the user is told of, and no fault of the editor's.
  if (reason instanceof FileError) event.preventDefault();
  // Monaco rejects with this whenever it drops a request.
  if (reason?.name !== "Canceled") reportFailure(reason);
});
addEventListener("error", (event) => {
  if (!(event.error instanceof FileError)) return;
  event.preventDefault();
  reportFailure(event.error);
});

createRoot(document.getElementById("root") as HTMLElement).render(<App />);
