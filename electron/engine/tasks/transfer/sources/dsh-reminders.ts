import * as z from 'zod';
import { readInstant } from '../../../../../shared/calendar/typed-values';
import { DEFAULT_OPTIONS, type Target } from '../../../../../shared/task';
import type { RuleInput } from '../../../../../shared/task/rule';
import { SECOND, toIso } from '../../../../../shared/time';
import { validate } from '../../../../../shared/validate';
import { switchOff } from '../messages';
import { REMINDERS_SOURCE } from '../reminder-handover';
import type { Source } from './source';

const common = z.object({ title: z.string().optional(), prompt: z.string() });
const due = common.extend({ scheduledAt: z.string() });
const zoned = common.extend({ timeZone: z.string() });
const recordSchema = z.discriminatedUnion('kind', [
  due.extend({ kind: z.enum(['at', 'after']) }),
  due.extend({ kind: z.literal('every'), everySeconds: z.int32() }),
  zoned.extend({ kind: z.literal('daily'), time: z.string() }),
  zoned.extend({ kind: z.literal('weekly'), time: z.string(), weekdays: z.array(z.number()) }),
  zoned.extend({ kind: z.literal('cron'), expression: z.string() }),
  common.extend({ kind: z.literal('rrule'), rrule: z.string() }),
]);

/** Version 1 binds a reminder to a conversation; version 2 gives it a target, which then decides. */
const rowSchema = z.object({
  /** The store nests the record, and the host's list has its keys in the row itself. */
  record: z.unknown().optional(),
  status: z.enum(['active', 'paused', 'ended', 'inactive']).default('active'),
  sessionId: z.string().nullish(),
  target: z
    .object({
      kind: z.enum(['session', 'new_once', 'new']),
      sessionId: z.string().optional(),
      create: z
        .object({ cwd: z.string().optional(), agentPreset: z.string().optional() })
        .optional(),
    })
    .optional(),
  lastDelivery: z.unknown().optional(),
});

export const dshReminders: Source = {
  name: REMINDERS_SOURCE,
  switchOff: switchOff.reminders,
  read(raw) {
    const row = validate(rowSchema, raw);
    const record = validate(recordSchema, row.record ?? raw);
    return {
      name: record.title ?? null,
      prompt: record.prompt,
      rule: ruleOf(record),
      target: targetOf(row),
      options: { preset: row.target?.create?.agentPreset ?? DEFAULT_OPTIONS.preset },
      state: row.status === 'active' || row.status === 'paused' ? row.status : 'finished',
      isUndelivered: ['active', 'paused'].includes(row.status) && !row.lastDelivery,
      notes: [],
    };
  },
};

function targetOf({ target, sessionId, lastDelivery }: z.output<typeof rowSchema>): Target {
  const workspace = target?.create?.cwd ?? '';
  if (target?.kind === 'new') return { kind: 'new', workspace };
  const conversationId = target ? target.sessionId : sessionId;
  // Until its first delivery, `new_once` has only reserved the id of its conversation.
  const exists = target?.kind !== 'new_once' || lastDelivery !== undefined;
  if (conversationId && exists) return { kind: 'existing', conversationId };
  return { kind: 'rolling', workspace, renewAfter: {} };
}

function ruleOf(record: z.output<typeof recordSchema>): RuleInput {
  switch (record.kind) {
    case 'at':
    case 'after':
      return { kind: 'once', at: record.scheduledAt };
    case 'every': {
      const next = readInstant('scheduledAt', record.scheduledAt, 'UTC');
      const anchor = toIso(next - record.everySeconds * SECOND);
      return { kind: 'interval', seconds: record.everySeconds, anchor };
    }
    case 'daily':
      return { kind: 'daily', time: record.time, zone: record.timeZone };
    case 'weekly':
      return {
        kind: 'weekly',
        weekdays: record.weekdays,
        time: record.time,
        zone: record.timeZone,
      };
    case 'cron':
      return { kind: 'cron', expression: record.expression, zone: record.timeZone };
    case 'rrule':
      return { kind: 'rrule', text: record.rrule };
  }
}
