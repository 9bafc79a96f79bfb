import { OFF_PEAK, RULE_FLAGS } from '../../../shared/task/flags/own-flags';
import type { NextFlags } from '../next';
import { command, option } from '../program';
import { optionFor } from '../task-flags';
import { wholeNumber } from '../values';

const MOST_PREVIEWED = 10_000;

export function addNextCommand(): void {
  command({
    usage: 'next <when>',
    about: ['preview when runs would start', '预览运行的开始时间'],
    options: [
      optionFor(RULE_FLAGS.zone),
      option(
        '--after <time>',
        'strictly after this (default: now)',
        '严格晚于此时间（默认为现在）',
      ),
      option('--count <n>', 'how many', '个数', wholeNumber(1, MOST_PREVIEWED)).default(5),
      optionFor(RULE_FLAGS.days),
      optionFor(RULE_FLAGS.activeHours),
      optionFor(OFF_PEAK),
    ],
    examples: [
      'next "0 9 * * 1-5" --zone Asia/Shanghai',
      'next "daily 10:00" --days cn-workdays --off-peak',
    ],
  }).action(async (when: string, flags: NextFlags) =>
    (await import('../next')).showNext(when, flags),
  );
}
