/** In each table the first match counts, since user agents also name their ancestors. */
const BROWSERS = {
  Belfry: /Electron\//,
  Edge: /Edg\w*\//,
  Firefox: /Firefox\/|FxiOS\//,
  Chrome: /Chrome\/|CriOS\//,
  Safari: /Safari\//,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  Linux: /Linux/,
};

/** Enough to tell one login from another in a list. */
export function browserName(userAgent: string, origin: string): string {
  const found = [BROWSERS, SYSTEMS].flatMap(
    (table) => Object.entries(table).find(([, mark]) => mark.test(userAgent))?.[0] ?? [],
  );
  return [...found, new URL(origin).host].join(' · ').slice(0, 100);
}
