import { invalid } from '../../refusal';
import { readZone } from '../typed-values';
import { zoneNamed } from '../zone';
import { ambiguous, causes } from './messages';

/** Names that are not the last part of an IANA name. */
const PLACES: Record<string, string> = {
  'Asia/Shanghai': 'beijing china 北京 中国 上海',
  'Asia/Hong_Kong': '香港',
  'Asia/Taipei': '台北',
  'Asia/Singapore': '新加坡',
  'Asia/Tokyo': 'japan 东京 日本',
  'Asia/Seoul': 'korea 首尔 韩国',
  'Asia/Kolkata': 'india 印度',
  'Europe/London': 'uk 伦敦 英国',
  'Europe/Paris': '巴黎',
  'Europe/Berlin': '柏林',
  'Australia/Sydney': '悉尼',
  'America/New_York': 'eastern et 纽约 美东 美国东部',
  'America/Chicago': 'central ct',
  'America/Denver': 'mountain mt',
  'America/Los_Angeles': 'pacific pt 洛杉矶 美西 太平洋',
};

/** The zones that an abbreviation may stand for. */
const ABBREVIATIONS: Record<string, string[]> = {
  cst: ['Asia/Shanghai', 'America/Chicago'],
  cdt: ['America/Chicago'],
  est: ['America/New_York'],
  edt: ['America/New_York'],
  mst: ['America/Denver', 'America/Phoenix'],
  mdt: ['America/Denver'],
  pst: ['America/Los_Angeles'],
  pdt: ['America/Los_Angeles'],
  bst: ['Europe/London', 'Asia/Dhaka'],
  ist: ['Asia/Kolkata', 'Europe/Dublin', 'Asia/Jerusalem'],
  jst: ['Asia/Tokyo'],
  kst: ['Asia/Seoul'],
  cet: ['Europe/Berlin'],
  cest: ['Europe/Berlin'],
  aest: ['Australia/Sydney', 'Australia/Brisbane'],
};

function placeNamed(name: string): string | null {
  const word = name.toLowerCase().replaceAll(' ', '_');
  return (
    Object.keys(PLACES).find((zone) => PLACES[zone]?.split(' ').includes(word)) ??
    Intl.supportedValuesOf('timeZone').find((zone) => zone.toLowerCase().endsWith(`/${word}`)) ??
    null
  );
}

function zoneIn(name: string): string | null {
  const meanings = ABBREVIATIONS[name.toLowerCase()];
  if (Array.isArray(meanings)) {
    throw invalid('rule.text', ambiguous(causes.abbreviation(name), ...meanings));
  }
  const [, sign, hours] = /^(?:utc|gmt) ?([+-])0?(\d\d?)(?::?00)?$/i.exec(name) ?? [];
  // The signs of these zones are the reverse of the usual ones.
  if (sign) return zoneNamed(`Etc/GMT${sign === '+' ? '-' : '+'}${hours}`);
  if (/^(?:utc|gmt)$/i.test(name)) return 'UTC';
  if (
    /^(?:africa|america|asia|atlantic|australia|europe|indian|pacific|etc|us)\/\S+$/i.test(name)
  ) {
    return readZone(name);
  }
  if (/ standard time$/i.test(name)) return zoneNamed(name);
  const [, place] = /^in (\D+?)(?: time)?$/i.exec(name) ?? /^(\D+) time$/i.exec(name) ?? [];
  return place || /^(?:[ecmp]t|eastern|pacific)$/i.test(name) ? placeNamed(place ?? name) : null;
}

/** Splits off a zone that is named anywhere in the words. */
export function withoutZone(tidied: string): { words: string; zone?: string } {
  const chinese = Object.values(PLACES).flatMap((names) => names.match(/\p{sc=Han}+/gu) ?? []);
  const [named, place] = new RegExp(`\\(?(${chinese.join('|')})时间\\)?`).exec(tidied) ?? [];
  if (named && place)
    return { words: tidied.replace(named, ' ').trim(), zone: placeNamed(place) ?? undefined };

  const words = tidied
    .replace(/[()[\]]|\.$/g, ' ')
    .replace(/,/g, ', ')
    .trim()
    .split(/ +/);
  for (let length = Math.min(5, words.length - 1); length > 0; length--) {
    for (let index = words.length - length; index >= 0; index--) {
      const name = words.slice(index, index + length).join(' ');
      const zone = zoneIn(name.replace(/,$/, ''));
      if (!zone) continue;
      const before = words.slice(0, index).join(' ');
      const rest = [before.replace(/(?:,| in)$/i, ''), ...words.slice(index + length)].join(' ');
      return { words: rest.trim().replace(/, /g, ','), zone };
    }
  }
  return { words: tidied };
}
