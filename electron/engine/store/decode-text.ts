import { invalid } from '../../../shared/refusal';
import { text, type Text } from '../../../shared/text';

const notText = (name?: string): Text =>
  text(
    `${name ?? 'The file'} is not UTF-8 text. Save it as UTF-8 and try again.`,
    `${name ? `${name} ` : '文件'}不是 UTF-8 文本。请另存为 UTF-8 后重试。`,
  );

/** The text of a file that someone saved. Another encoding is refused, not garbled in silence. */
export function decodeText(
  bytes: Buffer,
  { field = 'path', name }: { field?: string; name?: string } = {},
): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid(field, notText(name));
  }
}
