// docs/recipes.md as written: real shell, command line, DSH, npm and Gitea. The model is scripted.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { directedAnswer } from '../rig/directives';
import { startGitea } from '../rig/gitea';
import { startNpmRegistry } from '../rig/npm-registry';
import { contentsOf, gitIn, makeRepository, writeFiles } from '../rig/repository';
import { startWebhook } from '../rig/webhook';
import { bash } from './host-kit';
import { eventually } from './options-kit';
import { RECIPES, startRecipesKit } from './recipes-kit';

vi.setConfig({ testTimeout: 180_000 });

/** What the agent does next, as directives. */
let agent = '';
const [kit, gitea, web] = await Promise.all([
  startRecipesKit({ answer: ({ step }) => directedAnswer(agent, step) }),
  startGitea(),
  startWebhook(),
]);
const registry = await startNpmRegistry(kit.root);
afterAll(() => Promise.all([gitea.stop(), web.close(), registry.close()]));
afterEach(async () => {
  for (const id of await kit.call('tasks.ids')) await kit.call('tasks.pause', { id });
});

const lastSeenByModel = () => JSON.stringify(kit.model.requests.at(-1)?.messages);
const matcher = (options: string) =>
  `exports.isSource = require('picomatch')('**/*.js', { ${options} });\n`;
const check = (path: string) => `require('node:assert')(require('./index').isSource('${path}'));\n`;

/** Its tests pass, with a dependency that only an install provides. */
async function npmProject() {
  registry.release('picomatch', '4.0.0');
  const project = makeRepository(kit.folder(), {
    '.gitignore': 'node_modules\n',
    '.npmrc': registry.settings,
    'package.json': JSON.stringify({ name: 'shop', scripts: { test: 'node test.js' } }),
    'index.js': matcher(''),
    'test.js': check('src/a.js'),
  });
  await kit.shell('npm install picomatch', project);
  gitIn(project, 'add', '--all');
  gitIn(project, 'commit', '--message=Add picomatch');
  return project;
}

/** A colleague pushes to the server's main. */
function pushedByOthers(url: string, subject: string) {
  const theirs = kit.folder();
  gitIn(theirs, 'clone', url, '.');
  gitIn(theirs, 'commit', '--allow-empty', '--message', subject);
  gitIn(theirs, 'push');
  return gitIn(theirs, 'rev-parse', 'HEAD').trim();
}

test('every block of commands in the manual is run below', () => {
  expect(Object.values(RECIPES).map((blocks) => blocks.length)).toEqual([2, 4, 1, 2]);
});

test('a morning digest', async () => {
  const project = makeRepository(kit.folder(), { 'a.txt': 'a\n' });
  const { url } = await gitea.publish(project);
  web.reply = () => ({ body: { code: 0 } });
  for (const block of RECIPES['A morning digest']!)
    await kit.shell(block, project, { FEISHU_WEBHOOK: web.origin, FEISHU_SECRET: 'a secret' });
  pushedByOthers(url, 'Pushed overnight');

  agent = `${bash('git log origin/main')} [[say:One commit, up to abc123.]]`;
  const run = await kit.whenDue('Morning digest');
  expect(run).toMatchObject({ state: 'done', permission: 'read-only' });
  expect(run.conversationTitle).toMatch(/^Digest \d\d-\d\d$/);
  expect(lastSeenByModel()).toContain('Pushed overnight');
  await eventually(() => web.received.at(-1)?.body).toContain('up to abc123');
  expect((await kit.whenDue('Morning digest')).prompt).toContain('up to abc123');
});

test('a nightly fix', async () => {
  const [add, diff, reply, accept] = RECIPES['A nightly fix, reviewed in the morning']!;
  const project = await npmProject();
  await kit.shell(add, project);
  expect(await kit.whenDue('Nightly fix')).toMatchObject({ reason: 'nothing-to-do', sentAt: null });

  writeFiles(project, { 'test.js': check('.config/a.js') });
  gitIn(project, 'commit', '--all', '--message=Expect hidden folders');
  agent = `${bash(`sed -i 's/{  }/{ dot: true }/' index.js`)} [[say:Hidden folders match.]]`;
  const run = await kit.whenDue('Nightly fix');
  expect(run).toMatchObject({
    state: 'done',
    verification: { passed: true },
    review: { state: 'pending', files: 1 },
  });
  expect(run.prompt).toContain('AssertionError');

  const morning = (block?: string) => kit.shell(block, project, { RUN: run.id });
  expect(await kit.shell('belfry runs --to-review', project)).toContain(run.id);
  expect(await morning(diff)).toContain(`+${matcher('dot: true')}`);
  agent = `${bash(`echo "${check('.b.js')}" >> test.js`)} [[say:Added.]]`;
  expect(await morning(reply)).toContain('Added.');
  writeFiles(project, { 'notes.txt': 'Mine\n' });
  await morning(accept);
  await morning('npm test');
  expect(gitIn(project, 'status', '--short')).toBe(' M index.js\n M test.js\n?? notes.txt\n');
});

test('dependency updates, from due time to a pull request', async () => {
  const project = await npmProject();
  const server = await gitea.publish(project);
  await kit.shell(RECIPES['Dependency updates, as a pull request']![0], project);
  agent = `${bash('npm update')} [[say:NOTHING_TO_REPORT]]`;
  expect(await kit.whenDue('Update dependencies')).toMatchObject({ silent: true, landing: null });

  gitIn(project, 'checkout', '-b', 'half-finished');
  gitIn(project, 'commit', '--allow-empty', '--message=Not for others');
  writeFiles(project, { 'index.js': 'broken(' });
  const mine = contentsOf(project);
  const main = pushedByOthers(server.url, 'Theirs');
  registry.release('picomatch', '4.1.0');
  const answer = 'Updated **picomatch** to 4.1.0 & ran the tests.';
  agent = `${bash('npm update && git commit -am "Update picomatch"')} [[say:${answer}]]`;
  const run = await kit.whenDue('Update dependencies');
  expect(run).toMatchObject({
    state: 'done',
    attention: null,
    verification: { passed: true },
    landing: { state: 'done' },
  });

  await gitea.submitForm(run.landing!.url!);
  const branch = run.landing!.branch!;
  expect(await server.pulls()).toMatchObject([
    { title: 'Update picomatch', body: answer, head: { ref: branch }, base: { sha: main } },
  ]);
  expect(gitIn(project, 'log', '--format=%s', `${main}..${branch}`)).toBe('Update picomatch\n');
  expect(gitIn(project, 'diff', '--name-only', main, branch)).toBe('package-lock.json\n');
  expect(gitIn(project, 'show', `${branch}:package-lock.json`)).toContain('"4.1.0"');
  expect(contentsOf(project)).toEqual(mine);
});

test('a quiet watcher', async () => {
  const folder = kit.folder();
  for (const block of RECIPES['A quiet watcher']!)
    await kit.shell(block, folder, { PAGE: `${web.origin}/changes?a=1&b=2` });
  const look = (page: string, status = 200) => {
    web.reply = () => ({ status, body: page });
    return kit.whenDue('Release watch');
  };

  agent = '[[say:NOTHING_TO_REPORT]]';
  expect(await look('1.0\n')).toMatchObject({ state: 'done', silent: true });
  expect(await look('1.0\n')).toMatchObject({ state: 'skipped', sentAt: null });
  expect((await look('', 503)).detail).toContain('503');
  agent = '[[say:1.1 mends a hole.]]';
  const news = await look('1.0\n1.1 Security fix\n');
  expect(news).toMatchObject({ state: 'done', silent: false, unread: true });
  expect(news.prompt).toContain('+1.1 Security fix');
  expect(readFileSync(join(folder, 'seen.txt'), 'utf8')).toContain('1.1');
});
