import * as z from 'zod';
import { calendarDataSchema, DEFAULT_CALENDAR } from './calendar/calendar-data';
import { channelSchema } from './channel';
import { costLimitSchema, pricesSchema } from './money/prices';
import { wallTime } from './schemas';
import { pausedUntilSchema } from './task';
import { LANGUAGES } from './text';
import { saying } from './validate';
import { NOT_A_WEB_ADDRESS, webOrigin } from './web-address';

const count = z.int().min(1);

export const webAddressSchema = z
  .string()
  .max(300)
  .refine((typed) => webOrigin(typed) !== null, saying(NOT_A_WEB_ADDRESS))
  .overwrite((typed) => webOrigin(typed) ?? typed);

/** The settings that the user sets directly. */
export const preferencesSchema = z.strictObject({
  language: z.enum([...LANGUAGES, 'system']),
  theme: z.enum(['system', 'light', 'dark']),
  startAtLogin: z.boolean(),
  /** Whether to ask once a day if a newer release exists. */
  checkForUpdates: z.boolean(),
  firstRunDone: z.boolean(),
  startHost: z.enum(['ask', 'yes', 'no']),
  /** Null: the `dsh` on the login shell's PATH. */
  hostCommand: z.string().min(1).max(4096).nullable(),
  /** The proxy or forward through which the user opens the window in a browser. */
  webUrl: webAddressSchema.nullable(),
  maxConcurrentRuns: count.max(100),
  /** How long an approval or a question waits before it is denied. */
  requestWaitSeconds: count.max(7 * 24 * 3600),
  /** How long a job that the agent has left in the background may outlast its answer. */
  jobGraceSeconds: count.max(24 * 3600),
  failuresBeforePause: count,
  tokensPerRun: count,
  tokensPerTaskPerDay: count,
  tokensPerDay: count,
  costPerRun: costLimitSchema,
  costPerDay: costLimitSchema,
  costPerMonth: costLimitSchema,
  historyDays: count.max(36_500),
  historyRuns: count,
  /** The disk space of all worktrees and reviews, past which no further worktree is made. */
  worktreeMegabytes: count,
  quietHours: z.strictObject({ from: wallTime, to: wallTime }).nullable(),
  answersInNotifications: z.boolean(),
  prices: pricesSchema,
  calendar: calendarDataSchema,
});
export type Preferences = z.output<typeof preferencesSchema>;

/** All of `settings.json`. The added fields each have a command of their own. */
export const settingsSchema = preferencesSchema.extend({
  revision: z.int().min(0),
  hostUrl: z.string().nullable(),
  /** Whether DSH's patch list is to hold the bridge. The first run settles it. */
  bridge: z.enum(['ask', 'yes', 'no']).default('ask'),
  pausedUntil: pausedUntilSchema,
  channels: z.array(channelSchema),
});
export type Settings = z.output<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  revision: 0,
  language: 'system',
  theme: 'system',
  startAtLogin: false,
  checkForUpdates: false,
  firstRunDone: false,
  hostUrl: null,
  bridge: 'ask',
  startHost: 'ask',
  hostCommand: null,
  webUrl: null,
  pausedUntil: null,
  maxConcurrentRuns: 4,
  requestWaitSeconds: 30 * 60,
  jobGraceSeconds: 120,
  failuresBeforePause: 5,
  tokensPerRun: 10_000_000,
  tokensPerTaskPerDay: 50_000_000,
  tokensPerDay: 200_000_000,
  costPerRun: null,
  costPerDay: null,
  costPerMonth: null,
  historyDays: 90,
  historyRuns: 200,
  worktreeMegabytes: 10_000,
  quietHours: null,
  answersInNotifications: true,
  prices: { currency: 'USD', models: [] },
  calendar: DEFAULT_CALENDAR,
  channels: [],
};
