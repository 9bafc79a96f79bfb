/** One uncaught error or rejection ends DSH, so whatever DSH calls in the bridge runs in this. */
export function harmlessly(step: () => unknown): void {
  new Promise((resolve) => resolve(step())).catch((error: unknown) =>
    console.warn("A part of Belfry's bridge failed:", error),
  );
}
