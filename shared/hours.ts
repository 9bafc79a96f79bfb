/** The two ends of `09:00-18:00`, which are checked with their rule. Null for another form. */
export function hoursIn(typed: string): { from: string; to: string } | null {
  const [from, to, ...extra] = typed
    .normalize('NFKC')
    .split(/[-–~]/)
    .map((time) => time.trim());
  return from && to && extra.length === 0 ? { from, to } : null;
}
