import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import {
  calendarDataSchema,
  DEFAULT_CALENDAR,
  type CalendarData,
} from '../../shared/calendar/calendar-data';
import { home } from './connection';
import { say } from './language';
import { problems } from './messages';
import { remark } from './terminal';

/** The user's peak hours and holidays. It only reads: repairs are the engine's business. */
export function savedCalendar(): CalendarData {
  const path = join(home, 'settings.json');
  if (!existsSync(path)) return DEFAULT_CALENDAR;
  try {
    const saved: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    return z.object({ calendar: calendarDataSchema }).parse(saved).calendar;
  } catch {
    remark(say(problems.builtInCalendar(path)));
    return DEFAULT_CALENDAR;
  }
}
