import { isAlias, isMap, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { Refusal } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { syntaxProblems } from './messages';

/** Values stay text, as on a command line, so that `name: 007` and `name: no` mean what they say. */
export interface Entry {
  key: string;
  line: number;
  value: string | string[];
  /** YAML's ways to say "none": nothing at all, `~` or `null`. */
  isNull: boolean;
}

/** A refusal that knows its line. */
export class Fault extends Refusal {
  constructor(
    readonly line: number,
    key: string | null,
    message: Text,
  ) {
    super('invalid', message, key);
  }
}

const AS_TEXT = { schema: 'failsafe', prettyErrors: false, uniqueKeys: false };
const FENCE = /^-{3,}\s*$/;
const END = /^(-{3,}|\.{3})\s*$/;

export const hasFrontMatter = (text: string): boolean => /^\s*-{3,}[^\S\r\n]*[\r\n]/.test(text);

export function readFrontMatter(text: string): { entries: Entry[]; body: string } {
  const { yaml, linesBefore, body } = split(text);
  return { entries: entriesOf(yaml, linesBefore), body };
}

/** With its comments, and whatever faults it has. */
export const documentOf = (text: string): Document => parseDocument(split(text).yaml, AS_TEXT);

function split(text: string): { yaml: string; linesBefore: number; body: string } {
  if (!hasFrontMatter(text)) throw new Fault(1, null, syntaxProblems.noFrontMatter);
  const lines = text.split(/\r\n?|\n/);
  // Pasting into a template doubles the opening line, and no task has an empty front matter.
  const first = lines.findIndex((line) => line.trim() !== '' && !FENCE.test(line.trim()));
  const end = lines.findIndex((line, index) => index >= first && END.test(line));
  if (end < 0) throw new Fault(1, null, syntaxProblems.unclosed);
  const yaml = lines.slice(first, end).map(asMeant).join('\n');
  return { yaml, linesBefore: first, body: lines.slice(end + 1).join('\n') };
}

/** Starts that YAML reserves, of a cron rule, a macro, a template, a glob or a shell command. */
const RESERVED = /^(\*(?!\w+$)|[@`%]|!(?!!)|\{\{|\[[^\]]*\]\s*[^\s\],#])/;
const HOLDS_COLON = /^[^"'[{|>&].*:(\s|$)/s;

/** Quotes a value that people leave bare although YAML would not have it, such as `@daily`. */
function asMeant(line: string): string {
  const [, key, rest] = /^([\w$-]+)\s*[:：](.*)$/s.exec(line) ?? [];
  if (key === undefined || rest === undefined) return line;
  const comment = /\s#.*/s.exec(rest)?.[0] ?? '';
  const value = rest.slice(0, rest.length - comment.length).trim();
  const needsQuotes = RESERVED.test(value) || HOLDS_COLON.test(value);
  return `${key}: ${needsQuotes ? JSON.stringify(value) + comment : rest.trimStart()}`;
}

function entriesOf(yaml: string, linesBefore: number): Entry[] {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => linesBefore + lineCounter.linePos(offset).line;
  const document = parseDocument(yaml, { ...AS_TEXT, lineCounter });
  const [error] = [...document.errors, ...document.warnings];
  if (error) {
    const key =
      yaml
        .slice(0, error.pos[0])
        .match(/^[\w-]+(?=:)/gm)
        ?.at(-1) ?? null;
    throw new Fault(lineAt(error.pos[0]), key, syntaxProblems.yaml(error.message));
  }
  if (document.contents === null) return [];
  if (!isMap(document.contents)) throw new Fault(lineAt(), null, syntaxProblems.notKeys);

  return document.contents.items.map((pair) => {
    if (!isScalar(pair.key)) throw new Fault(lineAt(), null, syntaxProblems.notKeys);
    const [key, line] = [String(pair.key.value), lineAt(pair.key.range[0])];
    const textOf = (item: unknown): string => {
      const scalar = resolved(item, document);
      if (isScalar(scalar)) return String(scalar.value);
      throw new Fault(line, key, syntaxProblems.oneValue);
    };
    const node = resolved(pair.value, document);
    const value = isSeq(node) ? node.items.map(textOf) : node === null ? '' : textOf(node);
    const isBare = isScalar(node) && node.type === 'PLAIN';
    return {
      key,
      line,
      value,
      isNull: value === '' || (isBare && /^(~|null)$/i.test(textOf(node))),
    };
  });
}

const resolved = (node: unknown, document: Document): unknown =>
  isAlias(node) ? node.resolve(document) : node;
