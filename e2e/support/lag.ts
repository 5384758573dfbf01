/** Runs in the editor's page. Makes its timers and requests late, as on a busy machine, which brings out races. */
export function lag(milliseconds) {
  if (window !== top) return;
  const { setTimeout, fetch } = window;
  window.setTimeout = (run, delay = 0, ...values) => setTimeout(run, delay + milliseconds, ...values);
  window.fetch = async (...request) => {
    const response = await fetch(...request);
    await new Promise((done) => setTimeout(done, milliseconds));
    return response;
  };
}
