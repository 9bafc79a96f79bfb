import { invalid } from '../../../shared/refusal';
import { text } from '../../../shared/text';

const notText = text(
  'The file is not UTF-8 text. Save it as UTF-8 and try again.',
  '文件不是 UTF-8 文本。请另存为 UTF-8 后重试。',
);

/** The text of a file that someone saved. Another encoding is refused, not garbled in silence. */
export function decodeText(bytes: Buffer, { field = 'path' } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid(field, notText);
  }
}
