import { expect, test } from 'vitest';
import { verdictOn } from './requests';

const options = [{ label: 'Red' }, { label: 'Blue' }];

test.each([
  [false, { selected: ['Red', 'Red'] }, { selected: ['Red'] }],
  [false, { selected: [], custom: ' Blue ' }, { selected: ['Blue'] }],
  [false, { selected: ['Red'], custom: 'but dark' }, { selected: [], custom: 'Red\nbut dark' }],
  [true, { selected: ['Red', 'Green'], custom: '' }, { selected: ['Red'], custom: 'Green' }],
])('fits a reply to what DSH accepts, losing no word: %j %j', (multiSelect, given, fitted) => {
  const questions = [
    { id: 'skipped', question: 'Why?' },
    { id: 'q', question: 'Which?', options, multiSelect },
  ];
  const answers = [{ id: 'q', ...given }];
  expect(verdictOn({ id: 'r', sessionId: 's', questions }, { kind: 'reply', answers })).toEqual({
    kind: 'answers',
    answers: [
      { id: 'skipped', selected: [] },
      { id: 'q', ...fitted },
    ],
  });
});

test('a reply never approves', () => {
  const approval = { id: 'r', sessionId: 's', toolName: 'bash' };
  expect(() => verdictOn(approval, { kind: 'reply', answers: [] })).toThrow(/approved or denied/);
});
