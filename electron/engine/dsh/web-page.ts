/** No address selects a conversation: DSH's page reads this localStorage key as it loads. */
export const SELECTION_KEY = 'dsh.sessions.current';

export const selectionOf = (conversationId: string): string =>
  JSON.stringify({ sessionId: conversationId });

/** The title of the conversation on show, which the page puts before the product's name. */
export function conversationTitleIn(pageTitle: string): string | null {
  return /^(.+) — DeepSeek Harness$/s.exec(pageTitle)?.[1] ?? null;
}
