import { languageOf, type Language } from '../../../shared/text';
import type { Stores } from './stores';

/** For words that the engine must put into one language itself: prompts, details, webhooks. */
export function currentLanguage({ settings }: Pick<Stores, 'settings'>): Language {
  return languageOf(settings.current.language, new Intl.DateTimeFormat().resolvedOptions().locale);
}
