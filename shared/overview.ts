import * as z from 'zod';
import { hostStatusSchema } from './host';
import { noticeSchema } from './notice';
import { proposalSchema } from './proposal';
import { runSummarySchema } from './run';
import { settingsSchema } from './settings';
import { nextRunSchema } from './task/view';

/** The state of Belfry at a glance, small at any size of store. The tray and the window mirror it. */
export const overviewSchema = z.object({
  host: hostStatusSchema,
  settings: settingsSchema,
  paused: z.boolean(),
  deviceZone: z.string(),
  counts: z.object({
    active: z.number(),
    paused: z.number(),
    ended: z.number(),
    proposed: z.number(),
    open: z.number(),
    /** Both stop counting at 1,000. */
    unread: z.number(),
    unreadProblems: z.number(),
  }),
  notices: z.array(noticeSchema),
  proposals: z.array(proposalSchema),
  /** Up to 50 unfinished runs: those that need the user, then the running, then the waiting. */
  open: z.array(runSummarySchema),
  /** The newest runs whose changes wait for a decision. */
  reviews: z.array(runSummarySchema.pick({ id: true, taskName: true, unread: true })),
  /** The 10 tasks that start soonest. */
  upcoming: z.array(z.object({ taskId: z.string(), name: z.string(), ...nextRunSchema.shape })),
  /** The 5 latest results. */
  latest: z.array(runSummarySchema),
});
export type Overview = z.output<typeof overviewSchema>;
