import * as z from 'zod';
import { DAY_CODES } from '../../../../../shared/calendar/rrule';
import type { ModelChoice } from '../../../../../shared/host';
import { DEFAULT_OPTIONS } from '../../../../../shared/task';
import type { RuleInput } from '../../../../../shared/task/rule';
import { validate } from '../../../../../shared/validate';
import { switchOff } from '../messages';
import { permissionOf, stateOf, type Source } from './source';

/* dsh-automation-center grew out of dsh-automation, and their definitions differ in a few keys. */

const PLUGIN_TIMEOUT_MINUTES = 60;

const zoned = z.object({ timeZone: z.string().optional() });
const timed = zoned.extend({ time: z.string() });
const scheduleSchema = z.discriminatedUnion('kind', [
  zoned.extend({ kind: z.literal('once'), at: z.string() }),
  zoned.extend({ kind: z.literal('interval'), everyMinutes: z.number(), anchor: z.string() }),
  zoned.extend({ kind: z.literal('hourly'), minute: z.number() }),
  timed.extend({ kind: z.literal('daily') }),
  timed.extend({ kind: z.literal('weekly'), weekdays: z.array(z.enum(DAY_CODES)) }),
  timed.extend({ kind: z.literal('monthly'), day: z.number() }),
  timed.extend({ kind: z.literal('custom'), everyDays: z.number() }),
]);

const modelSchema = z.object({
  provider: z.string().nullish(),
  model: z.string().nullish(),
  reasoningEffort: z.string().nullish(),
});

const definitionSchema = modelSchema.extend({
  name: z.string().nullish(),
  prompt: z.string(),
  status: z.string().optional(),
  schedule: scheduleSchema,
  timeZone: z.string().optional(),
  cwd: z.string().nullish(),
  agentPreset: z.string().nullish(),
  permissionPreset: z.string().nullish(),
  /** When it is there, it decides. One that inherits names no model. */
  modelPolicy: modelSchema.nullish(),
  reviewMode: z.string().nullish(),
  runTimeoutMinutes: z.number().nullish(),
});

function automationSource(name: string, title: string | null): Source {
  return {
    name,
    switchOff: switchOff.pauseInPlugin(name),
    read(raw, _zone, runs = []) {
      const row = validate(definitionSchema, raw);
      const { permission, notes } = permissionOf(row.permissionPreset);
      return {
        name: row.name ?? null,
        prompt: row.prompt,
        rule: { ...ruleOf(row.schedule), zone: row.schedule.timeZone ?? row.timeZone },
        target: { kind: 'new', workspace: row.cwd ?? '' },
        options: {
          title,
          permission,
          preset: row.agentPreset ?? DEFAULT_OPTIONS.preset,
          model: modelOf(row.modelPolicy ?? row),
          worktree: row.reviewMode === 'worktree',
          timeoutSeconds: (row.runTimeoutMinutes ?? PLUGIN_TIMEOUT_MINUTES) * 60,
        },
        state: stateOf(row.status),
        isUndelivered: row.schedule.kind === 'once' && !hasRun(row.schedule.at, runs),
        notes,
      };
    },
  };
}

export const automationCenter = automationSource('dsh-automation-center', null);
export const automation = automationSource(
  'dsh-automation',
  '{{scheduledAt:YYYY-MM-DD HH:mm}} - {{name}}',
);

const runSchema = z.object({ scheduledFor: z.string(), status: z.string() });

/** A one-time task stays active when it has run, so only its runs tell. */
const hasRun = (at: string, runs: unknown[]): boolean =>
  runs.some((raw) => {
    const run = runSchema.safeParse(raw).data;
    return !run || (run.status !== 'queued' && !(Date.parse(run.scheduledFor) < Date.parse(at)));
  });

function modelOf({
  provider,
  model,
  reasoningEffort,
}: z.output<typeof modelSchema>): ModelChoice | null {
  return provider && model ? { provider, model, effort: reasoningEffort ?? null } : null;
}

function ruleOf(schedule: z.output<typeof scheduleSchema>): RuleInput {
  switch (schedule.kind) {
    case 'once':
      return { kind: 'once', at: schedule.at };
    case 'interval':
      return { kind: 'interval', seconds: schedule.everyMinutes * 60, anchor: schedule.anchor };
    case 'hourly':
      return { kind: 'hourly', minute: schedule.minute };
    case 'daily':
      return { kind: 'daily', time: schedule.time };
    case 'weekly': {
      const weekdays = schedule.weekdays.map((code) => DAY_CODES.indexOf(code) + 1);
      return { kind: 'weekly', weekdays, time: schedule.time };
    }
    case 'monthly':
      return { kind: 'monthly', on: schedule.day, time: schedule.time };
    case 'custom':
      // The plugin counts its days from 1970, not from when the task was made.
      return {
        kind: 'every-n-days',
        every: schedule.everyDays,
        firstDay: '1970-01-01',
        time: schedule.time,
      };
  }
}
