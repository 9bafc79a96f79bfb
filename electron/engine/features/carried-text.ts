import { createHash } from 'node:crypto';
import type { Language, Text } from '../../../shared/text';
import { promptWords } from './messages';

export const CARRIED_CHARACTERS = 16_000;

/**
 * A paragraph of the prompt that holds untrusted text. The tag around the text is made from its
 * hash, so the text cannot contain the tag that would end it.
 */
export function carriedText(introduction: Text, words: string, language: Language): string {
  const kept = words.slice(0, CARRIED_CHARACTERS).toWellFormed();
  const tag = `data-${createHash('sha256').update(kept).digest('hex').slice(0, 20)}`;
  const sentences = [introduction, promptWords.dataWarning(tag)];
  if (words.length > kept.length) sentences.push(promptWords.cut);
  const opening = sentences.map((sentence) => sentence[language]).join(' ');
  return `${opening}\n<${tag}>\n${kept}\n</${tag}>`;
}
