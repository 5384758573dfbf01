import "./workspace.css";
import { Unplug } from "lucide-react";
import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { messageOf } from "../../engine/core/problem.ts";
import { api } from "../state/api.ts";
import { useNotice } from "../state/messages.ts";
import { keepInPreferences } from "../state/preferences.ts";
import { readStartSceneAhead } from "../state/read-ahead.ts";
import { useSession } from "../state/session.ts";
import { Dialogs } from "../ui/Dialog.tsx";
import { Empty } from "../ui/Empty.tsx";
import { Tooltips } from "../ui/Tooltip.tsx";
import { useTheme } from "../ui/theme.ts";
import { StartScreen } from "./StartScreen.tsx";

// The start screen needs neither three.js nor the panels.
const Workspace = lazy(() => import("./Workspace.tsx"));

const NOTICE_MS = { info: 2500, warning: 6000, error: 8000 };

function Notice(): ReactNode {
  const { notice } = useNotice();
  useEffect(() => {
    const timer = notice && setTimeout(() => useNotice.setState({ notice: undefined }), NOTICE_MS[notice.level]);
    return () => clearTimeout(timer);
  }, [notice]);
  return <div role="status">{notice && <div className={`notice ${notice.level}`}>{notice.text}</div>}</div>;
}

export function App(): ReactNode {
  const { project, home } = useSession();
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    Promise.all([api.describe(), keepInPreferences("theme", useTheme)]).then(
      ([session]) => {
        if (session.project) readStartSceneAhead();
        useSession.setState(session);
      },
      (error) => setFailure(messageOf(error)),
    );
  }, []);
  if (failure) return <Empty icon={Unplug} text={failure} />;
  return (
    <>
      <Suspense>{home && (project ? <Workspace /> : <StartScreen />)}</Suspense>
      <Dialogs />
      <Notice />
      <Tooltips />
    </>
  );
}
