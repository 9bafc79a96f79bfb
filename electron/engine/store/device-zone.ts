/** The device's zone now. Node keeps the one that it started with until `TZ` is touched. */
export function deviceZone(): string {
  if (process.env.TZ === undefined) delete process.env.TZ;
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** The zone in which a task's times are read and shown. */
export const zoneOf = ({ rule }: { rule: { zone?: string } }): string => rule.zone ?? deviceZone();
