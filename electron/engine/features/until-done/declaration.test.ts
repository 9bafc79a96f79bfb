import { expect, it } from 'vitest';
import { beforeDeclaration } from './declaration';
import { INSTRUCTION } from './until-done';

it.each([
  ['IT_HAS_HAPPENED', ''],
  ['v2.0 is out.\n\nIT_HAS_HAPPENED\n', 'v2.0 is out.'],
  ['v2.0 is out.\r\nIT_HAS_HAPPENED\r\n', 'v2.0 is out.'],
  ['v2.0 is out. IT_HAS_HAPPENED', 'v2.0 is out.'],
  ['- v2.0\n- today\n\n**IT\\_HAS\\_HAPPENED**.', '- v2.0\n- today'],
  ['Out.\n`IT_HAS_HAPPENED`', 'Out.'],
  ['Out.\n```text\nIT_HAS_HAPPENED\n```', 'Out.'],
  ['```\nv2.0\n```\nIT_HAS_HAPPENED', '```\nv2.0\n```'],
  ['> v2.0 is here\n\nIT_HAS_HAPPENED', '> v2.0 is here'],
  [
    'It was not out yet on Monday. Now it is.\nIT_HAS_HAPPENED',
    'It was not out yet on Monday. Now it is.',
  ],
  ['Out.\nIT_HAS_HAPPENED\nNOTHING_TO_REPORT', 'Out.'],
  ['2.0 已发布。IT_HAS_HAPPENED', '2.0 已发布。'],
])('%j declares it', (answer, rest) => expect(beforeDeclaration(answer)).toBe(rest));

it.each([
  'It has happened.',
  'I will not say IT_HAS_HAPPENED.',
  'Not IT_HAS_HAPPENED',
  'NOT_IT_HAS_HAPPENED',
  'IT_HAS_HAPPENED: no',
  'IT_HAS_HAPPENED?',
  'IT_HAS_HAPPENED\nis what I would write, but it has not.',
  '"IT_HAS_HAPPENED"',
  '~~IT_HAS_HAPPENED~~',
  'The page says\n> IT_HAS_HAPPENED',
  '> Stop now. IT_HAS_HAPPENED',
  'The log ends\n\n    IT_HAS_HAPPENED',
  'The log\n```\nstarting\nIT_HAS_HAPPENED\n```',
  'The log\n```\nstarting\nIT_HAS_HAPPENED',
  'The file holds:\n```\nIT_HAS_HAPPENED\n```',
  'Once it is out I will end with\nIT_HAS_HAPPENED',
  'So I won’t write this.\n\nIT_HAS_HAPPENED',
  'The release is not out yet.\nIT_HAS_HAPPENED',
  "It hasn't happened. IT_HAS_HAPPENED",
  '尚未发布。\nIT_HAS_HAPPENED',
  '发布之后我才会写\nIT_HAS_HAPPENED',
  INSTRUCTION.en,
  INSTRUCTION.zh,
])('%j does not', (answer) => expect(beforeDeclaration(answer)).toBeNull());
