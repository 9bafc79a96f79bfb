import { invalid } from '../../refusal';
import { MONTH_NAMES, WEEKDAY_NAMES } from '../civil';
import { ambiguous, causes } from './messages';
import { withChineseDigits } from './numerals';

/*
 * Chinese is put into the English phrases, so that one grammar decides what both mean. A character
 * that nothing here takes stays, and the grammar then refuses it.
 */

type Rewrite = [RegExp, string | ((...groups: string[]) => string)];

const TRADITIONAL = '週點個後時鐘號禮兩從開這為間';
const SIMPLIFIED = '周点个后时钟号礼两从开这为间';

const weekdaysIn = (list: string): string =>
  list
    .replace(/周/g, '')
    .replace(/[至到~-]/g, ' to ')
    .replace(/[,和与及]/g, ' ')
    .replace(/[一二三四五六日天1-7]/g, (day) => {
      const index = Number(day) - 1 || '一二三四五六日'.indexOf(day.replace('天', '日'));
      return ` ${WEEKDAY_NAMES[Math.max(index, 0)]} `;
    });

/** These come first, while 周三十点 can still be told from thirty. */
const BEFORE_DIGITS: Rewrite[] = [
  [/星期|礼拜/g, '周'],
  [/(?<!每)隔周(?=[一二三四五六日天])/g, '每两周周'],
  [/(?<=每隔?[\d两二三四]个?)周(?=[一二三四五六日天](?!次))/g, '周周'],
  [/([下本这])个?周(?=周)/g, '$1'],
  [
    /([下本这]个?)?(周(?:[一二三四五六日天](?!次)|[1-7](?![\d:点次]))(?:[,和与及至到~-]*(?:周[一二三四五六日天1-7]|(?:[一三四五六日天]|二(?!十))(?![点时次])))*)/g,
    (_all, week, list) =>
      (week && (week.startsWith('下') ? ' next week' : ' this week')) + weekdaysIn(list),
  ],
];

const UNITS: Record<string, string> = {
  秒: 'seconds',
  分: 'minutes',
  小时: 'hours',
  钟头: 'hours',
  天: 'days',
  周: 'weeks',
  月: 'months',
  年: 'years',
};
const LENGTH = '(?:[\\d.]+ (?:seconds|minutes|hours|days|weeks|months|years) *)+';

const minutesIn = (words: string): number =>
  words === '半' ? 30 : (parseInt(words) || 0) * (words.endsWith('刻') ? 15 : 1);
const clock = (hour: number | string, minute: number, second = ''): string =>
  `${hour}:${String(minute).padStart(2, '0')}${second && `:${second.padStart(2, '0')}`}`;

function refuseEveryOther(typed: string, unit: string): never {
  const counted = unit === '月' ? '个月' : unit;
  throw invalid('rule.text', ambiguous(causes.cycle(typed), `每${unit}`, `每2${counted}`));
}

const AFTER_DIGITS: Rewrite[] = [
  [/(?<=\d) (?=\p{sc=Han})|(?<=\p{sc=Han}) (?=\d+ ?[点时分秒号日月个小天周次])/gu, ''],
  [/每隔1个?([天周月])/g, refuseEveryOther],
  [/(?:执行|运行|触发|提醒我?|重复)/g, ' '],
  [/法定工作日(?:\(含调休\))?|工作日\(含调休\)/g, ' cn-workdays '],
  [
    /(?:法定)?(?:节假日除外|节假日不)|(?:跳过|除了?|不含)(?:法定)?节假日外?/g,
    ' except cn-holidays ',
  ],
  [/休息日|非工作日|周末[和及与](?:法定)?节假日/g, ' cn-days-off '],
  [/除了?([a-z ]+|周末)(?:以|之)?外?|(?<=,)([a-z ]+|周末)除外/g, ' except $1$2 , '],
  [/(?:直到|截止到?|截至)|[到至](?=[^到至]+(?:为止|结束|截止))/g, ' until '],
  [/(?<= until .+)(?:为止|结束|截止)/g, ' '],

  [/每(?:个|1个?)?小时的?第?(\d+)分钟?(?=[ ,]|$)(?<!每1.*)/g, ' hourly at minute $1 '],
  [/每个?(?:小时的?)?(整|半)点/g, (_all, mark) => ` hourly at minute ${minutesIn(mark)} `],
  [/差(\d+分|1刻)(\d+)点/g, (_all, less, hour) => ` ${minutesIn(less)} minutes to ${hour}:00 `],
  [/(\d+)点差(\d+分|1刻)/g, (_all, hour, less) => ` ${minutesIn(less)} minutes to ${hour}:00 `],
  [
    /(\d+)[点时](?:钟|整|(半|[13]刻|\d\d?分?)(?:(\d+)秒)?)?/g,
    (_all, hour, minute, second) => ` ${clock(hour, minutesIn(minute), second)} `,
  ],

  [/(倒数)?第(\d+)(?:天|个)/g, (_all, back, nth) => ` ${nth}th ${back && 'to last '}`],
  [/最后1个/g, ' last '],
  [/最后1[天日]|(?<=月)月?[底末]|(?<=季度)末/g, ' last day '],
  [/(?<=月)月?初(?!\d)/g, ' 1st '],
  [/(?<=\d)(?=(?:[,和及与到至~-]\d+)+[日号])(?<![月\d]\d+(?<=\d月\d+))/g, 'th'],
  [
    /(?:(\d{4})年|(明|今)年)?(\d+)月份?(?:(\d+)[日号]?)?/g,
    (all, year, near, month, date) => {
      const name = MONTH_NAMES[Number(month) - 1];
      const which = year || (near && (near === '明' ? 'next year' : 'this year'));
      return name ? ` ${name} ${date && `${date}th`} ${which} ` : all;
    },
  ],
  [/(下|本|这)个?月的?/g, (_all, which) => (which === '下' ? ' next month ' : ' this month ')],
  [/(\d+)[日号]/g, ' $1th '],

  [/(\d+)个半/g, '$1.5个'],
  [/半(?=个?(?:小时|钟头)|天|分钟)/g, '0.5'],
  [/半年/g, '6个月'],
  [/(\d+)刻钟/g, (_all, quarters) => `${Number(quarters) * 15}分`],
  [
    /([\d.]+)个?(秒|分|小时|钟头|天|周|月|年)钟?/g,
    (_all, count, unit) => ` ${count} ${UNITS[unit]} `,
  ],
  [new RegExp(`(?:再?过 *)?(${LENGTH})[以之]?后|再?过 *(${LENGTH})`, 'g'), ' in $1$2 '],

  [new RegExp(`(?:连续|持续|为期) *(${LENGTH})`, 'g'), ' for $1 '],

  [/大后天/g, ' in 3 days '],
  [/后天/g, ' day after tomorrow '],
  [/明[天日]|明(?=[早晚])/g, ' tomorrow '],
  [/今[天日]|今(?=[早晚夜])/g, ' today '],
  [/每1?[天日]|天天|每(?=[早晚夜])/g, ' daily '],
  [/每?个?工作日/g, ' weekdays '],
  [/每?个?(?:周末|双休日)/g, ' weekends '],
  [/每个?小时/g, ' hourly '],
  [/每分钟/g, ' every minute '],
  [/每?隔周|每双周/g, ' fortnightly '],
  [/每个?周/g, ' weekly '],
  [/每个?月|^月(?= last day)/g, ' monthly '],
  [/每个?季度/g, ' quarterly '],
  [/每年/g, ' yearly '],
  [/每[隔逢个]?|间隔/g, ' every '],
  [/凌晨/g, ' predawn '],
  [/早上|早晨|清晨|上午|早/g, ' morning '],
  [/(?:中午|正午)(?= *\d+:)/g, ' midday-ish '],
  [/中午|正午/g, ' noon '],
  [/下午|午后/g, ' afternoon '],
  [/(?:午夜|半夜)(?! *\d)/g, ' midnight '],
  [/傍晚|晚上|晚间|夜里|夜间|深夜|半夜|午夜|晚|夜/g, ' night '],
  [/(?:总共|1?共) *(\d+)次/g, ' $1 times '],
  [/(?<=daily *)(\d+)次/g, ' $1 times a day '],
  [/各? *(?<!\d)1次/g, ' once '],
  [/(\d+)次/g, ' $1 times '],
  [/[从自]/g, ' from '],
  [/开始|起/g, ' onwards '],
  [/[到至]/g, ' to '],
  [/[和与及]/g, ' and '],
  [/之间|期间|的时候|[的在于]/g, ' '],
];

const rewritten = (words: string, rewrites: Rewrite[]): string =>
  rewrites.reduce(
    (sofar, [form, into]) =>
      typeof into === 'string'
        ? sofar.replace(form, into)
        : sofar.replace(form, (...groups: (string | undefined)[]) =>
            into(...groups.map((group = '') => group)),
          ),
    words,
  );

export function inEnglish(words: string): string {
  const simplified = words.replace(/./g, (sign) => SIMPLIFIED[TRADITIONAL.indexOf(sign)] ?? sign);
  return rewritten(withChineseDigits(rewritten(simplified, BEFORE_DIGITS)), AFTER_DIGITS);
}
