import * as z from 'zod';
import type { HostReminder } from '../../../../../shared/host';
import { toIso } from '../../../../../shared/time';
import { HostRefusal, onRefusal } from '../../host';
import type { Connection } from '../connection';
import { lenient, readReply } from '../replies';

/** 0.2.1 binds a reminder to a session, and 0.2.2 to a target that may be a new one each time. */
const bindingSchema = z.object({
  sessionId: lenient(z.string()),
  target: lenient(z.looseObject({ kind: z.string(), sessionId: lenient(z.string()) })),
});
const entrySchema = z.looseObject({
  ...bindingSchema.shape,
  id: z.string(),
  title: z.string(),
  status: z.string(),
  scheduledAt: z.iso.datetime({ offset: true }),
});
const deletedSchema = z.union([
  z.object({ deleted: z.literal(true) }),
  z.object({ code: z.literal('schedule_not_found') }),
]);

/** Those that are still to come, paused or not, and on request those that have ended. */
export async function listReminders(
  connection: Connection,
  endedToo: boolean,
): Promise<HostReminder[]> {
  const catalog = await connection
    .call('schedule/catalog', { args: {} })
    .catch(onRefusal('unknown-method', () => []));
  return readReply(z.array(lenient(entrySchema)), catalog)
    .filter((entry) => entry !== undefined)
    .filter(({ status }) => endedToo || status === 'active' || status === 'paused')
    .map(({ sessionId, target, status, lastDelivery, ...record }) => ({
      id: record.id,
      title: record.title,
      conversationId: (target?.kind === 'session' ? target.sessionId : sessionId) ?? null,
      nextDueAt: status === 'active' ? toIso(Date.parse(record.scheduledAt)) : null,
      row: { ...(target ? { target } : { sessionId }), status, lastDelivery, record },
    }));
}

export async function deleteReminder(
  connection: Connection,
  { id, row }: HostReminder,
): Promise<void> {
  const { sessionId, target } = bindingSchema.parse(row);
  const reply = target
    ? await connection.call('schedule/edit', { args: { request: { id, action: 'delete' } } })
    : await connection.call('schedule/delete', { args: { request: { id, sessionId } } });
  if (!deletedSchema.safeParse(reply).success) {
    throw new HostRefusal('reminder-kept', 'DSH did not delete the reminder');
  }
}
