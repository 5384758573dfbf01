export const EXPORT_TARGETS = ["web", "html"] as const;
export type ExportTarget = (typeof EXPORT_TARGETS)[number];
