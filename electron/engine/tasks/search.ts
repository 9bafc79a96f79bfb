import type { Task } from '../../../shared/task';
import { describeRule } from '../../../shared/task/describe-rule';
import { leaderOf } from '../../../shared/task/events';
import type { Rule } from '../../../shared/task/rule';
import type { Stores } from '../store/stores';

/** Every key that is typed searches every task, and a sentence is slow to make. */
const sentences = new WeakMap<Rule, string>();

function sentenceOf(rule: Rule, tasks: Stores['tasks']): string {
  const known = sentences.get(rule);
  if (known !== undefined) return known;
  const leader = leaderOf(rule);
  const { en, zh } = describeRule(rule, leader && tasks.get(leader)?.name);
  // The Chinese sentence has spaces around its numbers, which nobody types.
  const sentence = `${en} ${zh.replaceAll(' ', '')}`.toLowerCase();
  // The task that it follows may be renamed.
  if (!leader) sentences.set(rule, sentence);
  return sentence;
}

/** Each word must be in the name, the instruction, or the rule's sentence in either language. */
export function matcherOf(search: string, tasks: Stores['tasks']): (task: Task) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return ({ name, prompt, rule }) =>
    words.every(
      (word) =>
        name.toLowerCase().includes(word) ||
        prompt.toLowerCase().includes(word) ||
        sentenceOf(rule, tasks).includes(word),
    );
}
