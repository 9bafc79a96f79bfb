import type { Run } from '../../../../shared/run';
import type { Language } from '../../../../shared/text';

/** Only an answer is read as Markdown. */
export interface Section {
  form: 'plain' | 'code' | 'markdown';
  text: string;
}

/** What to say, before any service's format. */
export interface Message {
  /** The same on every attempt, so that a receiver can drop a repeat. */
  id: string;
  event: 'run.ended' | 'run.needs-you' | 'run.waiting' | 'notice' | 'test';
  language: Language;
  title: string;
  sections: Section[];
  /** Its place in the window. */
  link: string | null;
  run: Run | null;
}

/** A section for each of these that has words. */
export const sectionsOf = (
  form: Section['form'],
  ...texts: (string | false | null | undefined)[]
): Section[] => texts.flatMap((text) => (text ? { form, text } : []));
