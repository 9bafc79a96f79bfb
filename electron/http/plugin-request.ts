import * as z from 'zod';
import { zoneNamed } from '../../shared/calendar/zone';
import type { TaskDraft } from '../../shared/commands/tasks';
import { taskOptionsSchema } from '../../shared/task';
import { toIso } from '../../shared/time';
import { validate } from '../../shared/validate';
import { deviceZone } from '../engine/store/device-zone';
import { contentOfEntry } from '../engine/tasks/transfer/content';
import { pluginAutomations } from '../engine/tasks/transfer/sources/plugin-automations';

/** A request that dsh-plugin-automations would refuse, with the code that it would give. */
export class PluginError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const PROMPT_BYTES = 64 * 1024;

const FIELD_CODES: Record<string, string> = {
  prompt: 'invalid_prompt',
  mode: 'invalid_mode',
  sessionTitleTemplate: 'invalid_title_template',
  'schedule.type': 'invalid_schedule',
  'schedule.expression': 'invalid_cron',
  'schedule.scheduledAt': 'invalid_scheduled_at',
  scheduledAt: 'invalid_scheduled_at',
  timeZone: 'invalid_time_zone',
  repeat: 'invalid_repeat',
};

const moment = z.iso.datetime({ offset: true });
const common = { prompt: z.string().trim().min(1), mode: z.enum(['on_time', 'when_idle']) };

const firstVersion = z.strictObject({
  ...common,
  scheduledAt: moment,
  timeZone: z.string().refine((zone) => zoneNamed(zone) !== null, 'Not an IANA zone.'),
  repeat: z.enum(['once', 'daily']),
});

const secondVersion = z.strictObject({
  ...common,
  sessionTitleTemplate: z.string().trim().min(1).optional(),
  schedule: z.discriminatedUnion('type', [
    z.strictObject({ type: z.literal('once'), scheduledAt: moment.optional() }),
    z.strictObject({
      type: z.literal('cron'),
      expression: z
        .string()
        .trim()
        .regex(/^\S+(\s+\S+){5}$/, 'Give six fields, with the seconds first.'),
    }),
  ]),
});

/** The task that the body of either version of the plugin asks for, as an import would read it. */
export function readPluginRequest(body: unknown, workspace: string, now: number): TaskDraft {
  const isFirstVersion = !('schedule' in Object(body)) && 'scheduledAt' in Object(body);
  const given = isFirstVersion ? parse(firstVersion, body) : parse(secondVersion, body);
  if (Buffer.byteLength(given.prompt) > PROMPT_BYTES) {
    throw new PluginError('prompt_too_large', 'prompt: It is larger than 64 KiB.');
  }
  const when = 'schedule' in given ? given.schedule : given;
  const scheduledAt = 'scheduledAt' in when ? when.scheduledAt : undefined;
  if (scheduledAt !== undefined && Date.parse(scheduledAt) <= now) {
    throw new PluginError('not_future', 'scheduledAt: It lies in the past.');
  }

  const isNow = 'type' in when && when.type === 'once' && scheduledAt === undefined;
  const row = { scheduledAt: toIso(now), ...given, ...(isNow && { schedule: undefined }) };
  const entry = pluginAutomations.read(row, deviceZone());
  const { content } = contentOfEntry(entry, { now, deviceZone: deviceZone(), workspace });
  return {
    ...content,
    rule: isNow ? { kind: 'delay', seconds: 1 } : content.rule,
    // An import drops a title that it cannot use, where a request is refused for it.
    title: validate(taskOptionsSchema.pick({ title: true }), { title: entry.options.title }).title,
  };
}

function parse<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const { issues } = result.error;
  // Like the plugin, complain of the body's keys before their values.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const field = issue?.path.join('.') ?? '';
  const message = `${field || 'body'}: ${issue?.message}`;
  throw new PluginError(FIELD_CODES[field] ?? 'invalid_request', message);
}
