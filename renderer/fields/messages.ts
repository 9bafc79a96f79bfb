import { text, type Text } from '../../shared/text';

export const fieldWords = {
  units: (count: number): Record<'seconds' | 'minutes' | 'hours' | 'days', Text> => {
    const s = count === 1 ? '' : 's';
    return {
      seconds: text(`second${s}`, '秒'),
      minutes: text(`minute${s}`, '分钟'),
      hours: text(`hour${s}`, '小时'),
      days: text(`day${s}`, '天'),
    };
  },
  unitOf: (label: string): Text => text(`${label}: unit`, `${label}：单位`),
  endOf: (label: string): Text => text(`${label}: until`, `${label}：结束`),
  countFrom: (min: string): Text =>
    text(`It must be a whole number, at least ${min}.`, `必须是不小于 ${min} 的整数。`),
  countBetween: (min: string, max: string): Text =>
    text(
      `It must be a whole number from ${min} to ${max}.`,
      `必须是 ${min} 到 ${max} 之间的整数。`,
    ),
  atLeast: (min: string): Text => text(`It must be at least ${min}.`, `不能小于 ${min}。`),
  between: (min: string, max: string): Text =>
    text(`It must be from ${min} to ${max}.`, `必须在 ${min} 到 ${max} 之间。`),
  to: text('to', '至'),
  calendar: text('Pick a day', '选择日期'),
  zone: text('Time zone', '时区'),
  zonePlaceholder: text('Search by city or offset', '按城市或时差搜索'),
  workspacePlaceholder: text("Pick one, or type a folder's path", '选择工作区，或输入文件夹路径'),
  chooseFolder: text('Choose a folder', '选择文件夹'),
};
