import { expect, test } from 'vitest';
import { commandOf, readLaunch, routeOfLink } from './launch';

test.each([
  ['belfry://inbox', { view: 'inbox' }],
  ['belfry://tasks/', { view: 'tasks' }],
  ['belfry://tasks/t-1', { view: 'editor', taskId: 't-1' }],
  ['BELFRY://New', { view: 'editor' }],
  ['belfry://runs', { view: 'records' }],
  ['belfry://runs/r-1', { view: 'records', runId: 'r-1' }],
  ['belfry://timeline', { view: 'timeline' }],
  ['belfry://settings/dsh', { view: 'settings', section: 'dsh' }],
])('%s leads to its place', (link, route) => {
  expect(routeOfLink(link)).toEqual(route);
});

test.each(['belfry://tasks/t-1/run', 'belfry://new?prompt=x', 'belfry://remove/t-1', 'belfry:'])(
  '%s does nothing',
  (link) => expect(routeOfLink(link)).toBeNull(),
);

test('a login item starts hidden, on its own data folder', () => {
  expect(readLaunch(['belfry', '--hidden', '--home=/data/a b'])).toEqual({
    hidden: true,
    home: '/data/a b',
    route: null,
  });
});

test('a link is found among the arguments, and cannot choose the data folder', () => {
  expect(readLaunch(['belfry', '--flag', 'belfry://inbox', '--home=/elsewhere'])).toEqual({
    hidden: false,
    home: null,
    route: { view: 'inbox' },
  });
});

test('a command follows `--cli --`, and never a link', () => {
  expect(commandOf(['app', '--no-sandbox', '--cli', '--', 'run', '--'])).toEqual(['run', '--']);
  expect(commandOf(['app', 'belfry://x', '--cli', '--', 'list'])).toBeNull();
  expect(commandOf(['app', '--', '--cli', '--', 'list'])).toBeNull();
  expect(commandOf(['app', '--cli', 'list'])).toBeNull();
});
