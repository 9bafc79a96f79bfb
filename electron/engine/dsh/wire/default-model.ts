// Choosing a session's model also overwrites the user's default, in both dialects.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { ModelChoice } from '../../../../shared/host';
import { HostRefusal, onRefusal } from '../host';
import type { Dialect } from './dialect';
import { removeOrphanedLock } from './orphaned-lock';
import { modelSelectionSchema, readReply, settingsSchema } from './replies';
import { ignore } from './sharing';

const NAMESPACE = 'agent-default-model';
const RESTORE_TRIES = 5;
const WRITE_WAITS_MS = [10, 20, 50, 100, 200, 400, 800, 1600];
const sectionSchema = z.record(z.string(), z.unknown());

export async function selectModel(
  dialect: Dialect,
  sessionId: string,
  choice: ModelChoice,
): Promise<void> {
  const { provider, model, effort } = choice;
  const reasoningEffort = effort ?? undefined;
  const reply = await dialect.call('session/selectModel', {
    sessionId,
    provider,
    model,
    reasoningEffort,
  });
  const { selected } = readReply(z.object({ selected: modelSelectionSchema }), reply);
  // Newer hosts overwrite the default after they reply, and it cannot be put back before that.
  for (const wait of WRITE_WAITS_MS) {
    const current = (await readSetting(dialect)).model;
    if (isChoice(current, selected) && current?.effort === selected.effort) return;
    await sleep(wait);
  }
}

export async function readDefaultModel(dialect: Dialect): Promise<string> {
  return JSON.stringify((await readSetting(dialect)).section);
}

export async function restoreDefaultModel(
  dialect: Dialect,
  saved: string,
  selected: ModelChoice,
): Promise<void> {
  for (let tries = 0; tries < RESTORE_TRIES; tries++) {
    const current = await readSetting(dialect);
    const changed = isChoice(current.model, selected) && JSON.stringify(current.section) !== saved;
    // Even with nothing to put back it writes, which is the only way to learn of an orphaned lock.
    const section = sectionSchema.parse(changed ? JSON.parse(saved) : current.section);
    try {
      await dialect.replaceSettings({ ns: NAMESPACE, section, expectedRevision: current.revision });
      return;
    } catch (error) {
      if (await removeOrphanedLock(error)) continue;
      if (!changed) return onRefusal('', ignore)(error);
      onRefusal('settings-conflict', ignore)(error);
    }
  }
  throw new HostRefusal('settings-conflict', "DSH's default model kept changing");
}

/** `section` is what the user set, and `model` is what results from it. */
async function readSetting(
  dialect: Dialect,
): Promise<{ section: unknown; model: ModelChoice | undefined; revision: number }> {
  const { namespaces } = readReply(settingsSchema, await dialect.list('settings'));
  const setting = namespaces.find(({ ns }) => ns === NAMESPACE);
  if (!setting) throw new HostRefusal('no-default-model', 'DSH does not show its default model');
  const model = modelSelectionSchema.safeParse(setting.value).data;
  return { section: setting.user ?? {}, model, revision: setting.revision };
}

/** DSH may fill in the effort where none was chosen. */
function isChoice(model: ModelChoice | undefined, choice: ModelChoice): boolean {
  return (
    model?.provider === choice.provider &&
    model.model === choice.model &&
    (choice.effort === null || model.effort === choice.effort)
  );
}
