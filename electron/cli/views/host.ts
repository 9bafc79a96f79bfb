import type { HostStatus } from '../../../shared/host';
import { say, words } from '../language';
import type { Cell } from '../table';
import { localTime } from './time';

export const hostRows = (host: HostStatus): [string, Cell][] => [
  ['DSH', [host.state, host.origin].filter(Boolean).join(', ')],
  [words('Login expires', '登录到期'), localTime(host.loginExpiresAt)],
  [words('Problem', '问题'), host.problem && say(host.problem)],
];
