import { invalid } from '../../refusal';
import { readZone } from '../typed-values';
import { pasteProblems } from './messages';

/** cmd.exe keeps single quotes, and a pasted rule may bring its own. */
export const unquoted = (typed: string): string =>
  typed.trim().replace(/^(?:```|["'“‘`「])(.*?)(?:```|["'”’`」])$/s, '$1');

/** A # begins a comment after a space, so `fri#2` has none. */
export const uncommented = (typed: string): string => typed.replace(/(?<!\S)[#＃].*/g, '');

const ZONE_SETTING = /(?<!\S)(?:(?:CRON_)?TZ ?= ?|time_?zone: ?)("[^"\n]*"|'[^'\n]*'|\S+)/gi;
const OTHER_SETTING = /^(?:(?:SHELL|PATH|MAILTO|HOME) ?=.*|on:|schedule:|spec:)$/;
const KEY = /^(?:(- ?)?cron ?:|schedule ?:|cron(?= ?\(["']| [^(])) ?\(?(.+?)\)?$/i;

/** The rule in a piece of a crontab, a workflow, a Jenkinsfile or a CronJob, and its zone. */
export function withoutSurroundings(typed: string): { rule: string; zone?: string } {
  const zones = new Set<string>();
  const lines = uncommented(unquoted(typed.normalize('NFKC')))
    .replace(ZONE_SETTING, (_setting, name: string) => {
      zones.add(readZone(unquoted(name)));
      return '';
    })
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !OTHER_SETTING.test(line));
  const isCron = (line: string): boolean => KEY.test(line) || /^@|\*/.test(line);
  if (zones.size > 1 || lines.filter(isCron).length > 1) {
    throw invalid('rule.text', zones.size > 1 ? pasteProblems.twoZones : pasteProblems.several);
  }
  const whole = lines.join(' ');
  const [, item, rule = whole] = KEY.exec(whole) ?? [];
  // GitHub Actions reads its schedules in UTC.
  const [zone = item && 'UTC'] = zones;
  return { rule: unquoted(rule), zone };
}
