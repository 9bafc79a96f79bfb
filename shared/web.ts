// What the engine and its window in a browser agree on.
import { MINUTE, SECOND } from './time';

export const API_PATH = '/api/v1';

/** What a page needs beside the commands. Each takes a POST. */
export const WEB_PATHS = {
  login: '/web/login',
  logout: '/web/logout',
  handOver: '/web/hand-over',
  pushes: '/web/pushes',
  upload: '/web/upload',
  records: '/web/records.csv',
} as const;

/** The page's half of a login. The cookie counts only beside it. */
export const KEY_HEADER = 'belfry-key';
export const RECORD_COUNT_HEADER = 'belfry-records';

export interface Login {
  key: string;
  /** Whether the browser may store the key. */
  remembered: boolean;
}

/** Ends a link's fragment, which browsers never send: no proxy logs the code, no preview spends it. */
export const LOGIN_MARK = '?login=';
export const LOGIN_LINK_MS = 10 * MINUTE;

/** Well below the minute of silence after which proxies hang up. */
export const HEARTBEAT_MS = 15 * SECOND;
