import * as z from 'zod';
import { validate } from '../../../../../shared/validate';
import { importNotes, switchOff } from '../messages';
import { permissionOf, stateOf, type Source } from './source';

const definitionSchema = z.object({
  name: z.string().nullish(),
  prompt: z.string(),
  cron: z.string(),
  status: z.string().optional(),
  cwd: z.string().nullish(),
  permission: z.string().nullish(),
});

export const cronScheduler: Source = {
  name: 'dsh-cron-scheduler',
  switchOff: switchOff.crontab,
  read(raw, deviceZone) {
    const row = validate(definitionSchema, raw);
    const { permission, notes } = permissionOf(row.permission);
    return {
      name: row.name ?? null,
      prompt: row.prompt,
      rule: { kind: 'cron', expression: row.cron },
      target: { kind: 'new', workspace: row.cwd ?? '' },
      options: { permission },
      state: stateOf(row.status),
      notes: [...notes, importNotes.deviceZone(deviceZone)],
    };
  },
};
