import { lazy, type ReactNode, Suspense } from "react";

const Manual = lazy(() => import("./Manual.tsx"));

/** The manual is large, so it loads when first opened. */
export function ManualPanel(): ReactNode {
  return (
    <Suspense>
      <Manual />
    </Suspense>
  );
}
