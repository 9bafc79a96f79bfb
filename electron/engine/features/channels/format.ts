import type { Run } from '../../../../shared/run';

export interface Endpoint {
  url: string;
  /** The signing key, or ntfy's access token. */
  secret: string | null;
}

export interface Message {
  /** The same on every attempt, so that a receiver can drop a repeat. */
  id: string;
  title: string;
  body: string;
  /** Null in a test message. */
  run: Run | null;
}

export interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

/** What a service said against a message. */
export interface Objection {
  words: string;
  /** Sending the same again cannot help. */
  final: boolean;
}

/** One service's way of taking a message. */
export interface Format {
  post(message: Message, endpoint: Endpoint, now: number): Post;
  /** Reads the reply's body. Null if it holds no objection; the HTTP status is judged apart. */
  objection(reply: string): Objection | null;
}

export const jsonPost = (url: URL, value: unknown): Post => ({
  url,
  headers: { 'content-type': 'application/json; charset=utf-8' },
  body: JSON.stringify(value),
});
