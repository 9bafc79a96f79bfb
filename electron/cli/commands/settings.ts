import type { InputOf } from '../../../shared/commands';
import { invalid, Refusal } from '../../../shared/refusal';
import { call } from '../connection';
import { words } from '../language';
import { problems } from '../messages';
import { command, show } from '../program';
import { details } from '../table';
import { fileText } from '../values';
import { addPriceCommands } from './prices';

/** Settings that `config get` shows but another command changes. */
const OWN_COMMANDS: Record<string, string> = {
  hostUrl: 'connect',
  bridge: 'bridge',
  pausedUntil: 'pause --all',
  channels: 'channels',
};

export function addSettingCommands(): void {
  addPriceCommands();
  const config = command({
    usage: 'config',
    about: ['read or change the settings', '读取或修改设置'],
    examples: [
      'config get',
      'config set maxConcurrentRuns 8',
      `config set quietHours '{"from":"22:00","to":"08:00"}'`,
      'config set jobGraceSeconds 600',
      'config set quietHours.to 07:30',
    ],
  });

  command(
    { usage: 'get [key]', about: ['show one setting, or all', '显示一项或全部设置'] },
    config,
  ).action(async (key?: string) => {
    const settings = await call('settings.get', {});
    if (key !== undefined) return show(valueAt(settings, key), plain);
    await show(settings, () =>
      details(Object.entries(settings).map(([name, value]) => [name, plain(value)])),
    );
  });

  command(
    {
      usage: 'set <key> <value>',
      about: ['change one; the value is JSON or plain text', '修改一项；值为 JSON 或纯文本'],
    },
    config,
  ).action(async (key: string, typed: string) => {
    const settings = await call('settings.get', {});
    const [name = '', ...path] = key.split('.');
    const value =
      typeof valueAt(settings, key) === 'string' && !/^(null$|")/.test(typed)
        ? typed
        : parsed(typed);
    const ownCommand = OWN_COMMANDS[name];
    if (ownCommand) throw invalid(name, problems.setElsewhere(ownCommand));
    const change: InputOf<'settings.update'> = {
      [name]: replaced(valueAt(settings, name), path, value),
      expectedRevision: path.length > 0 ? settings.revision : undefined,
    };
    await show(valueAt(await call('settings.update', change), key), plain);
  });

  command({
    usage: 'holidays <file>',
    about: [
      "load a year of Chinese holidays, in holiday-cn's format",
      '载入一年的中国节假日（holiday-cn 格式）',
    ],
  }).action(async (file: string) => {
    const { calendar } = await call('settings.loadHolidays', {
      text: await fileText(file, 'file'),
    });
    const years = Object.keys(calendar.years).join(', ');
    await show(calendar.years, () => words(`Loaded years: ${years}`, `已载入的年份：${years}`));
  });
}

const plain = (value: unknown): string =>
  typeof value === 'string' ? value : JSON.stringify(value);

function parsed(typed: string): unknown {
  try {
    return JSON.parse(/^[\s０-９]+$/.test(typed) ? typed.normalize('NFKC') : typed);
  } catch {
    return typed;
  }
}

function valueAt(settings: object, key: string): unknown {
  return key.split('.').reduce<unknown>((parent, name) => {
    if (isRecord(parent) && Object.hasOwn(parent, name)) return parent[name];
    throw new Refusal('invalid', problems.noSuchSetting(key));
  }, settings);
}

function replaced(parent: unknown, [name, ...rest]: string[], value: unknown): unknown {
  if (name === undefined || !isRecord(parent)) return value;
  return { ...parent, [name]: replaced(parent[name], rest, value) };
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
