import { invalid } from '../../shared/refusal';
import { text } from '../../shared/text';

export const NOT_A_NUMBER = text(
  'Type a number, such as 1500, 0.5 or 500k.',
  '请输入数字，例如 1500、0.5 或 50万。',
);

/** Refuses input with a number that its field could not read. JSON would send it as null: "none". */
export function refuseUnread(input: unknown, path: string[] = []): void {
  if (Number.isNaN(input)) throw invalid(path.join('.'), NOT_A_NUMBER);
  if (typeof input !== 'object' || input === null) return;
  for (const [key, value] of Object.entries(input)) refuseUnread(value, [...path, key]);
}
