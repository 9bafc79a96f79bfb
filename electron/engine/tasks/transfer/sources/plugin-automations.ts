import * as z from 'zod';
import { modulo, wallTimeOf } from '../../../../../shared/calendar/civil';
import { readInstant, readZone } from '../../../../../shared/calendar/typed-values';
import { readingAt } from '../../../../../shared/calendar/zone';
import type { RuleInput } from '../../../../../shared/task/rule';
import { DAY } from '../../../../../shared/time';
import { validate } from '../../../../../shared/validate';
import { importNotes, switchOff } from '../messages';
import type { Source } from './source';

const NAME = 'dsh-plugin-automations';

/** Store version 1 has `timeZone` and `repeat`; version 2 has `schedule`. */
const rowSchema = z.object({
  prompt: z.string(),
  scheduledAt: z.string(),
  timeZone: z.string().optional(),
  repeat: z.enum(['once', 'daily']).optional(),
  schedule: z
    .discriminatedUnion('type', [
      z.object({ type: z.literal('once'), scheduledAt: z.string() }),
      z.object({ type: z.literal('cron'), expression: z.string() }),
    ])
    .optional(),
  mode: z.enum(['on_time', 'when_idle']).optional(),
  state: z.string().optional(),
  sessionTitleTemplate: z.string().optional(),
});

export const pluginAutomations: Source = {
  name: NAME,
  switchOff: switchOff.removePlugin(NAME),
  read(raw, deviceZone) {
    const row = validate(rowSchema, raw);
    const rule = ruleOf(row, readZone(row.timeZone ?? deviceZone));
    const hasStarted = ['running', 'completed', 'failed'].includes(row.state ?? '');
    const guessesZone = rule.kind !== 'once' && row.timeZone === undefined;
    return {
      name: null,
      prompt: row.prompt,
      rule,
      target: { kind: 'new', workspace: '' },
      options: {
        timing: { mode: row.mode === 'when_idle' ? 'off-peak' : 'on-time' },
        title: row.sessionTitleTemplate ?? null,
      },
      state: rule.kind === 'once' && hasStarted ? 'finished' : 'active',
      isUndelivered: !hasStarted,
      notes: [
        importNotes.noPermission,
        ...(guessesZone ? [importNotes.deviceZone(deviceZone)] : []),
      ],
    };
  },
};

function ruleOf(row: z.output<typeof rowSchema>, zone: string): RuleInput {
  const { schedule, scheduledAt } = row;
  if (schedule?.type === 'cron') {
    return { kind: 'cron', expression: withEitherDay(schedule.expression), zone };
  }
  if (row.repeat !== 'daily') {
    return { kind: 'once', at: schedule?.scheduledAt ?? scheduledAt, zone };
  }
  const reading = readingAt(zone, readInstant('scheduledAt', scheduledAt, zone));
  return { kind: 'daily', time: wallTimeOf(modulo(reading, DAY)), start: scheduledAt, zone };
}

/**
 * The plugin runs on a day that matches either day field even when one is a stepped star. Belfry
 * does that only for a range, so the star is spelled out.
 */
function withEitherDay(expression: string): string {
  const fields = expression.trim().split(/\s+/);
  const [date = '*', month, day = '*'] = fields.slice(3);
  if (fields.length !== 6 || [date, day].some((field) => /^[*?]$/.test(field))) return expression;
  return [
    ...fields.slice(0, 3),
    date.replace(/^\*/, '1-31'),
    month,
    day.replace(/^\*/, '0-7'),
  ].join(' ');
}
