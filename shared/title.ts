import { titleProblems } from './calendar/messages';
import { formatMoment } from './calendar/moment-format';
import { invalid } from './refusal';
import type { Task } from './task';
import { describeRule } from './task/describe-rule';
import { toIso } from './time';

export interface TitleContext {
  dueAt: number;
  startedAt: number;
  conversationId: string | null;
  /** Of formatted times. */
  zone: string;
}

type TitledTask = Pick<Task, 'id' | 'name' | 'prompt' | 'rule' | 'timing' | 'title' | 'createdAt'>;
type Field<Value> = (task: TitledTask, run: TitleContext) => Value;

const INSTANTS = new Map<string, Field<number>>([
  ['scheduledAt', (_task, run) => run.dueAt],
  ['startedAt', (_task, run) => run.startedAt],
  ['createdAt', (task) => Date.parse(task.createdAt)],
]);

/** But for `name`, these are the fields of dsh-plugin-automations, so its templates carry over. */
const WORDS = new Map<string, Field<string>>([
  ['name', (task) => task.name],
  ['id', (task) => task.id],
  ['prompt', (task) => task.prompt],
  ['schedule', ({ rule }) => describeRule(rule).en],
  ['schedule.type', ({ rule }) => rule.kind],
  ['schedule.expression', ({ rule }) => (rule.kind === 'cron' ? rule.expression : '')],
  ['schedule.scheduledAt', ({ rule }) => (rule.kind === 'once' ? rule.at : '')],
  ['mode', ({ timing }) => (timing.mode === 'on-time' ? 'on_time' : 'when_idle')],
  ['state', () => 'running'],
  ['sessionId', (_task, run) => run.conversationId ?? ''],
]);

const PLACEHOLDER = /\{\{([^{}:]*)(?::([^{}]*))?\}\}/g;
const LONGEST_TITLE = 200;

export function checkTitleTemplate(template: string): void {
  if (/\{\{|\}\}/.test(template.replace(PLACEHOLDER, ' '))) {
    throw invalid('title', titleProblems.braces);
  }
  for (const [, typed = '', format] of template.matchAll(PLACEHOLDER)) {
    const field = typed.trim();
    if (!INSTANTS.has(field) && !WORDS.has(field)) {
      throw invalid('title', titleProblems.field(field, [...INSTANTS.keys(), ...WORDS.keys()]));
    }
    if (format !== undefined && (!INSTANTS.has(field) || format.trim() === '')) {
      throw invalid('title', titleProblems.format(field));
    }
  }
}

/** One line for the run's conversation. */
export function renderTitle(task: TitledTask, run: TitleContext): string {
  const filled = task.title?.replace(PLACEHOLDER, (whole, typed: string, format?: string) => {
    const at = INSTANTS.get(typed.trim())?.(task, run);
    if (at === undefined) return WORDS.get(typed.trim())?.(task, run) ?? whole;
    return format === undefined ? toIso(at) : formatMoment(at, run.zone, format.trim());
  });
  const line = oneLine(filled ?? '') || oneLine(task.name);
  const characters = [...line.slice(0, 2 * LONGEST_TITLE + 2)];
  if (characters.length <= LONGEST_TITLE) return line;
  return `${characters.slice(0, LONGEST_TITLE - 1).join('')}…`;
}

const oneLine = (words: string): string => words.replace(/[\s\p{Cc}]+/gu, ' ').trim();
