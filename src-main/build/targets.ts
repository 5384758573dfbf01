export const EXPORT_TARGETS = ["web", "html", "zip", "desktop"] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];

export const DESKTOP_SYSTEMS = ["windows", "macos", "linux"] as const;
export type DesktopSystem = (typeof DESKTOP_SYSTEMS)[number];

export const PROCESSORS = ["x64", "arm64"] as const;

export interface ExportOptions {
  target: ExportTarget;
  out: string;
  /** For `desktop`. This machine's, if missing. */
  system?: DesktopSystem;
  /** For `desktop`. If missing, arm64 for macOS and x64 for the others. */
  arch?: (typeof PROCESSORS)[number];
  /** For `desktop`: a folder with Electron's release archives, in place of downloading them. */
  electronZips?: string;
}

export const THIS_SYSTEM: DesktopSystem =
  process.platform === "win32" ? "windows" : process.platform === "darwin" ? "macos" : "linux";
