import { expect, test } from 'vitest';
import type { Act } from '../../dsh/host';
import { authorOfCommit, authorsOf } from './authorship';

const command = (text: string): Act => ({ kind: 'command', text, from: 10_000, to: 20_000 });

test.each([
  ['a file tool names it', { ...command('/w/in/a.txt'), kind: 'file' as const }, 15_000, 'run'],
  ['a file tool names another', { ...command('in/b.txt'), kind: 'file' as const }, 15_000, 'user'],
  ['a command names it', command('date > "in/a.txt"'), 11_000, 'run'],
  ['a command spells it with a variable', command('date > in/a$N.txt'), 11_000, 'run'],
  ['it came after the command', command('date > in/a.txt'), 21_000, 'user'],
  ['the command only waits and reads', command('cat in/a.txt; sleep 10'), 19_900, 'user'],
  ['a program ends with it', command('python3 report.py'), 19_900, 'probably-run'],
  ['a program is at work', command('python3 report.py'), 12_000, 'anyone'],
  ['its name is part of another', command('make data.txt'), 12_000, 'anyone'],
])('a file: %s', (_, act, at, author) => {
  const change = { path: 'in/a.txt', at, isNew: true };
  expect(authorsOf([change], [act]).get(change)).toBe(author);
});

test.each([
  ['git add -A && git commit -m x', 15_000, 'run'],
  ['git commit -m x', 25_000, 'user'],
  ['git -C . -c user.name="A B" commit -m x', 15_000, 'run'],
  ['git diff $(git merge-base main HEAD) && npm test', 15_000, 'anyone'],
  ['npm test && git commit -m "Its own"', 15_000, 'anyone'],
  ['git commit -m "Of $(date)"', 15_000, 'run'],
  ['./release.sh', 15_000, 'anyone'],
  ['sleep 10', 15_000, 'user'],
])('a commit beside "%s" at %i', (text, at, author) => {
  expect(authorOfCommit({ at, subject: 'x' }, [command(text)])).toBe(author);
});
