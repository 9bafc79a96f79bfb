import { text } from '../../text';
import { OPTION_NAMES } from '../options';
import type { Flag } from './flag';
import { NAME, RULE_FLAGS, TARGET_FLAGS } from './own-flags';
import { spellingOf } from './spellings';

// prettier-ignore
const ONLY_IN_FILES: Flag[] = [
  {
    flag: 'key', kind: 'text', field: 'key',
    about: text("What the task is known by in its folder (default: the file's name)", '任务在所在文件夹中的标识（默认为文件名）'),
  },
  {
    flag: 'id', kind: 'text', field: 'id',
    about: text('The id of the task that was exported', '所导出任务的 ID'),
  },
  {
    flag: 'paused', kind: 'text', field: 'paused',
    about: text('True, false, or the time at which the pause ends', 'true、false 或暂停结束的时间'),
  },
  {
    flag: 'skip', kind: 'list', field: 'skip',
    about: text('Due times to skip', '要跳过的到期时间'),
  },
];

/** All that a task file's front matter can hold. */
export const FILE_KEYS: Flag[] = [
  NAME,
  ...Object.values(RULE_FLAGS),
  ...TARGET_FLAGS,
  ...OPTION_NAMES.flatMap((name) => spellingOf(name).flags),
  ...ONLY_IN_FILES,
];

/** The key that sets a field: the narrowest that holds it, else the first that it holds. */
export function keyAt(field: string): string {
  const holds = (outer: string, inner: string): boolean => `${inner}.`.startsWith(`${outer}.`);
  const key =
    FILE_KEYS.findLast((each) => holds(each.field, field)) ??
    FILE_KEYS.find((each) => holds(field, each.field));
  return key?.flag ?? field.replace(/^--/, '');
}
