import { join } from 'node:path';
import { storageMessages } from '../../../shared/messages/storage';
import { DEFAULT_SETTINGS, settingsSchema, type Settings } from '../../../shared/settings';
import { validate } from '../../../shared/validate';
import { withPricesByModel } from './earlier-prices';
import { JsonStore, type Unchecked } from './json-store';
import type { Tell } from './notices';

/** DeepSeek bills in yuan in mainland China, and in dollars elsewhere. */
function noPrices(): Settings['prices'] {
  const { locale } = new Intl.NumberFormat().resolvedOptions();
  return { currency: /^zh(-Hans)?(-CN)?$/.test(locale) ? 'CNY' : 'USD', models: [] };
}

export class SettingsStore {
  readonly #file: JsonStore<Settings>;

  constructor(
    home: string,
    tell: Tell,
    private readonly onChange: (settings: Settings, before: Settings) => void,
  ) {
    const read = (file: Unchecked): Settings => readSettings(file, tell);
    const empty = { ...DEFAULT_SETTINGS, prices: noPrices() };
    const format = { version: 1, schema: settingsSchema, empty, read };
    this.#file = new JsonStore(join(home, 'settings.json'), format, tell);
  }

  get current(): Settings {
    return this.#file.data;
  }

  update(change: Partial<Settings>): Settings {
    const before = this.current;
    this.#file.save({ ...before, ...change, revision: before.revision + 1 });
    this.onChange(this.current, before);
    return this.current;
  }
}

/** A bad value gives way to the one that was saved, and the other edits hold. */
function readSettings({ found, saved }: Unchecked, tell: Tell): Settings {
  const settings = { ...DEFAULT_SETTINGS, ...(saved && withPricesByModel(saved, noPrices)) };
  const refused: string[] = [];
  for (const [key, value] of Object.entries(withPricesByModel(found, noPrices))) {
    const isValid = settingsSchema.safeParse({ ...DEFAULT_SETTINGS, [key]: value }).success;
    if (isValid || !saved) Object.assign(settings, { [key]: value });
    else refused.push(key);
  }
  const valid = validate(settingsSchema, settings);
  if (refused.length > 0)
    tell(storageMessages.editNotUsedTitle, storageMessages.settingsRefused(refused));
  return valid;
}
