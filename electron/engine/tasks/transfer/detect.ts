import * as z from 'zod';
import { invalid } from '../../../../shared/refusal';
import { fileProblems } from './messages';
import { automation, automationCenter } from './sources/automation';
import { belfry, EXPORT_FORMAT, EXPORT_VERSION } from './sources/belfry';
import { cronScheduler } from './sources/cron-scheduler';
import { dshReminders } from './sources/dsh-reminders';
import { pluginAutomations } from './sources/plugin-automations';
import type { Source } from './sources/source';

/** One entry as it was stored. `load` throws a refusal if even that cannot be read. */
export interface Row {
  /** What the store files it under, which serves if it has no id of its own. */
  key: string | null;
  load(): unknown;
  /** Its runs, where the store keeps them in a table of their own. */
  runs?: unknown[];
}

export interface Store {
  source: Source;
  rows: Row[];
  /** Where its file is. */
  folder?: string;
}

/**
 * By the name of their storage domain in DSH. dsh-automation-center copies the tasks of
 * dsh-automation and leaves the originals, so it comes first.
 */
export const DOMAINS = new Map([
  ['dsh_automation_center', { source: automationCenter, table: 'definitions' }],
  ['dsh_automation', { source: automation, table: 'definitions' }],
  ['scheduled_tasks', { source: pluginAutomations, table: 'tasks' }],
  ['schedule', { source: dshReminders, table: 'tasks' }],
]);

const table = z.record(z.string(), z.unknown());
const envelopeSchema = z.object({ unit: z.object({ name: z.string() }), tables: table });
const runSchema = z.object({ automationId: z.string() });
const exportSchema = z.looseObject({ format: z.literal(EXPORT_FORMAT), version: z.number() });
const definitionSchema = z.object({ id: z.string(), cron: z.string() });

/** Tells by its content whose file this is. */
export function detectStore(json: unknown): Store {
  const envelope = envelopeSchema.safeParse(json).data;
  const domain = envelope && DOMAINS.get(envelope.unit.name);
  if (domain) {
    const rows = table.safeParse(envelope.tables[domain.table]).data;
    if (!rows) throw invalid('path', fileProblems.otherLayout(envelope.unit.name, domain.table));
    const runs = runsByTask(envelope.tables.runs);
    return {
      source: domain.source,
      rows: Object.entries(rows).map(([key, row]) => ({
        key,
        load: () => row,
        runs: runs.get(key),
      })),
    };
  }
  const exported = exportSchema.safeParse(json).data;
  if (exported) {
    if (exported.version > EXPORT_VERSION) throw invalid('path', fileProblems.newer);
    if (!Array.isArray(exported.tasks)) throw invalid('path', fileProblems.noTable('tasks'));
    const rows = exported.tasks.map((row: unknown) => ({ key: null, load: () => row }));
    return { source: belfry, rows };
  }
  if (definitionSchema.safeParse(json).success) {
    return { source: cronScheduler, rows: [{ key: null, load: () => json }] };
  }
  throw invalid('path', fileProblems.unknown);
}

function runsByTask(stored: unknown): Map<string, unknown[]> {
  const runs = new Map<string, unknown[]>();
  for (const run of Object.values(table.safeParse(stored).data ?? {})) {
    const id = runSchema.safeParse(run).data?.automationId ?? '';
    if (!runs.get(id)?.push(run)) runs.set(id, [run]);
  }
  return runs;
}

/** A file that does not parse is damaged only if it starts as one of the stores does. */
export function looksLikeStore(start: string): boolean {
  const names = [EXPORT_FORMAT, ...DOMAINS.keys()].join('|');
  return new RegExp(`"(name|format)":\\s*"(${names})"|"cron":\\s*"[^]*"workspaceId"`).test(start);
}
