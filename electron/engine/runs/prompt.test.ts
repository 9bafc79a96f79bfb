import { describe, expect, test } from 'vitest';
import { failureIn, hasToolMarkup } from './prompt';

const fenced = (code: string, label = ''): string => `\`\`\`${label}\n${code}\n\`\`\``;

describe('a report of failure', () => {
  test.each([
    'TASK_FAILED: no access',
    'I tried twice.\n\nTASK_FAILED: no access\n',
    'I tried twice.\r\n\r\nTASK_FAILED: no access\r\n',
    'TASK_FAILED: no access\n\nHere is what I tried.',
    'I tried twice.\n\nTASK_FAILED: no access\n\nTell me if I should try again.',
    'I tried twice.\n\n**TASK_FAILED:**\nno access',
    'I tried twice. TASK_FAILED: no access',
    '试了两次。TASK_FAILED：no access',
    '**TASK_FAILED: no access**',
    '**TASK_FAILED:** no access',
    '**TASK_FAILED**: no access',
    '`TASK_FAILED: no access`',
    '"TASK_FAILED: no access"',
    '[TASK_FAILED: no access]',
    '(TASK_FAILED: no access)',
    '## TASK_FAILED: no access',
    '> TASK_FAILED: no access',
    '❌ TASK_FAILED: no access',
    'TASK\\_FAILED: no access',
    'TASK_FAILED — no access',
    'TASK_FAILED – no access',
    `I tried twice.\n\n${fenced('TASK_FAILED: no access', 'text')}`,
    `${fenced('$ ls\ndenied')}\nTASK_FAILED: no access`,
  ])('is read in %j', (answer) => expect(failureIn(answer)).toBe('no access'));

  test.each(['TASK_FAILED', 'It broke.\nTASK_FAILED.', '**TASK_FAILED**'])(
    'needs no reason in %j',
    (answer) => expect(failureIn(answer)).toBe(''),
  );

  test.each([
    ['TASK_FAILED: cannot find `make`', 'cannot find `make`'],
    ['**TASK_FAILED: cannot find `make`**', 'cannot find `make`'],
    ['**TASK_FAILED**: no branch "main"', 'no branch "main"'],
  ])('keeps the whole reason of %j', (answer, why) => expect(failureIn(answer)).toBe(why));

  test.each([
    '',
    'The task failed last week, and passes now.',
    'All went well, so there is no need for TASK_FAILED.',
    'TASK_FAILED does not appear in the log.',
    'TASK_FAILED_COUNT: 0',
    'Metrics:\njobs.TASK_FAILED: 0',
    'Events:\n- TASK_FAILED: 2\n- TASK_FINISHED: 40',
    'Events:\n| State | Count |\n| TASK_FAILED | 2 |',
    `The log says:\n${fenced('TASK_FAILED: out of memory')}\nI raised the limit.`,
    `The log ends:\n${fenced('TASK_RUNNING: web\nTASK_FAILED: web')}`,
  ])('is not read into %j', (answer) => expect(failureIn(answer)).toBeNull());
});

describe('a tool call written as text', () => {
  const call = (bar: string): string =>
    `<${bar}DSML${bar}tool_calls>\n<${bar}DSML${bar}invoke name="bash">\n</${bar}DSML${bar}invoke>`;

  test.each([
    ...['｜', '｜｜', '|', ' | ', '‖'].map(call),
    `I will look at the log first.\n\n${call('｜')}`,
    '<｜｜DSML｜｜ invoke name="read">',
    'git status</｜DSML｜parameter>',
    '<｜DSML｜parameter name="command">echo `date`',
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>bash',
    fenced(call('｜'), 'xml'),
    `${fenced('ls')}\n${call('｜')}`,
  ])('is found in %j', (answer) => expect(hasToolMarkup(answer)).toBe(true));

  test.each([
    '',
    'The parser now handles DSML.',
    '| Format | DSML | JSON |',
    'The log is full of `<｜DSML｜tool_calls>`.',
    `The bug report shows:\n${fenced(call('｜'))}`,
    `1. It shows:\r\n   \`\`\`\r\n   ${call('｜')}\r\n   \`\`\`\r\n`,
  ])('is not found in %j', (answer) => expect(hasToolMarkup(answer)).toBe(false));
});
