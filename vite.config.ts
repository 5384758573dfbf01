import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: fileURLToPath(new URL("src-renderer", import.meta.url)),
  plugins: [react()],
  worker: { format: "es" },
  build: {
    outDir: "../dist/editor",
    emptyOutDir: true,
    // The page is served from this machine, so size matters little, and the content security policy forbids data: fonts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 10_000,
    reportCompressedSize: false,
  },
});
