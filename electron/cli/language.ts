import { languageOf, type Language, type Text } from '../../shared/text';

const { LC_ALL, LC_MESSAGES, LANG } = process.env;

/** Windows sets none of those. */
const systemLocale = (): string =>
  process.platform === 'win32' ? new Intl.DateTimeFormat().resolvedOptions().locale : '';

/** Like other terminal programs, the command line follows the locale and not the app's setting. */
const language: Language = languageOf('system', LC_ALL || LC_MESSAGES || LANG || systemLocale());

export const say = (message: Text): string => message[language];

/** Help and headings stay beside what they describe, so they are written in place. */
export const words = (en: string, zh: string): string => say({ en, zh });
