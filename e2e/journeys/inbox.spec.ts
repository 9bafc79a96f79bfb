import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Page } from '@playwright/test';
import { MCP_PATH } from '../../electron/engine/store/api-address';
import { bash, ESCALATE, tool } from '../engine/host-kit';
import { agentTask, reminder } from '../rig/drafts';
import { expect, expectAccessible, test, type App } from '../rig/journey';
import { makeRepository } from '../rig/repository';
import { startWebhook } from '../rig/webhook';

let app: App;
let page: Page;

test.describe.configure({ mode: 'serial' });
test.beforeAll(async ({ launch }) => {
  app = await launch();
  page = await app.window();
});
test.afterAll(async () => {
  await app.stop();
  expect(app.pageErrors).toEqual([]);
});

const item = (section: string, name: string) =>
  page.getByRole('group', { name: section }).getByRole('option', { name });
const button = (name: string) => page.getByRole('article').getByRole('button', { name });

async function start(name: string, prompt: string, workspace: string) {
  const { id } = await app.call('tasks.create', agentTask(name, prompt, workspace));
  await app.call('tasks.run', { id });
  return id;
}

async function askAsAgent(name: string, cwd: string, permission: string) {
  const agent = new Client({ name: 'agent', version: '1' });
  const url = new URL(MCP_PATH, (await app.call('status', {})).apiUrl);
  const { token } = await app.call('tokens.create', {});
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await agent.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  await agent.callTool({
    name: 'automation_create',
    arguments: { name, prompt: 'Delete old logs.', when: 'daily 03:00', cwd, permission },
  });
  await agent.close();
}

test('a result is safe Markdown, is read by choosing it, and opens with one key', async ({
  host,
  desktop,
}) => {
  await expect(page.getByRole('heading', { name: 'No tasks yet' })).toBeVisible();
  const site = await startWebhook();
  const answer = `## Report\n\n- [x] **Checked** [the page](${site.origin}/page)\n\n![chart](${site.origin}/chart.png) <b>raw</b> [local](file:///notes.txt)`;
  await app.waitForRun(await start('Digest', `[[say:${answer} ]]`, host.workspace), 'done');

  const result = item('Results', 'Digest');
  await expect(result).toHaveAccessibleName(/Unread/);
  await result.click();
  await expect(result).not.toHaveAccessibleName(/Unread/);
  const detail = page.getByRole('article');
  await expect(detail.getByRole('heading', { name: 'Report' })).toBeVisible();
  await expect(detail).toContainText('<b>raw</b>');
  await expect(detail.getByRole('link')).toHaveText(['the page', 'chart']);
  await expect(detail.locator('img')).toHaveCount(0);
  await expectAccessible(page);

  await page.keyboard.press('u');
  await expect(result).toHaveAccessibleName(/Unread/);
  await detail.getByRole('link', { name: 'the page' }).click();
  await expect.poll(desktop.opened).toContain(`${site.origin}/page`);
  expect(site.received).toEqual([]);
  await site.close();

  await page.keyboard.press('o');
  await desktop.window('Digest');
  await expect.poll(app.hostPages).toHaveLength(1);
  await app.hostPages()[0]!.close();
});

test('an approval and a question are answered in place', async ({ host, model }) => {
  const workspace = host.makeFolder();
  const options = [{ label: 'Red' }, { label: 'Blue' }];
  const asks = tool('ask_user_question', {
    questions: [{ id: 'q', question: 'Which colour?', options }],
  });
  const id = await start('Painter', bash('touch painted', ESCALATE) + asks, workspace);

  await item('Needs you', 'Painter').click();
  await expect(page.getByRole('article')).toContainText('The agent asks to use bash');
  await button('Approve once').click();

  await expect(button('Send answer')).toBeDisabled();
  expect(existsSync(join(workspace, 'painted'))).toBe(true);
  await page.getByRole('radiogroup', { name: 'Which colour?' }).getByText('Blue').click();
  await expectAccessible(page);
  await button('Send answer').click();
  await app.waitForRun(id, 'done');
  expect(model.requests.at(-1)!.messages.at(-1)!.content).toContain('Blue');
});

test('a proposal shows what it would grant, and does nothing until it is accepted', async ({
  host,
}) => {
  await askAsAgent('Tidy up', host.workspace, 'workspace-write');
  await item('Needs you', 'Tidy up').click();
  for (const fact of ['03:00', host.workspace, 'Can change files', 'Delete old logs.']) {
    await expect(page.getByRole('article')).toContainText(fact);
  }
  await expect(item('Coming up', 'Tidy up')).toHaveCount(0);
  await expectAccessible(page);
  await button('Accept').click();
  await expect(item('Coming up', 'Tidy up')).toBeVisible();
});

test('what an agent wants can be denied or rejected', async ({ host }) => {
  const workspace = host.makeFolder();
  const id = await start('Intruder', bash('touch unwanted', ESCALATE), workspace);
  await item('Needs you', 'Intruder').click();
  await button('Deny').click();
  await app.waitForRun(id, 'done');
  expect(existsSync(join(workspace, 'unwanted'))).toBe(false);

  await askAsAgent('Purge', workspace, 'workspace-write');
  await item('Needs you', 'Purge').click();
  await button('Reject').click();
  await expect(page.getByRole('option', { name: 'Purge' })).toHaveCount(0);
  expect(await app.call('tasks.ids', { search: 'Purge' })).toEqual([]);
});

test('changes in a worktree need the user until they are decided, read or not', async ({
  host,
  desktop,
}) => {
  const source = makeRepository(host.makeFolder(), { '.gitignore': '*.csv\n' });
  const prompt = bash('echo new > note.txt; echo 1,2 > figures.csv');
  const { id } = await app.call('tasks.create', {
    ...agentTask('Fixer', prompt, source),
    permission: 'workspace-write',
    worktree: true,
  });
  await app.call('tasks.run', { id });
  const { review } = await app.waitForRun(id, 'done');
  const newer = await app.call('tasks.create', reminder('Sip', { notify: 'never' }));
  for (let left = 5; left > 0; left--) await app.call('tasks.run', { id: newer.id });
  await app.call('runs.markRead', {});
  const toReview = async (search: string) =>
    (await app.call('runs.browse', { toReview: true, search })).items.map((run) => run.taskName);
  expect([await toReview('fix'), await toReview('sip')]).toEqual([['Fixer'], []]);

  await item('Needs you', 'Fixer').click();
  await expect(page.getByRole('article')).toContainText('figures.csv');
  await button('Keep').click();
  await expect(item('Needs you', 'Fixer')).toHaveCount(0);
  expect([await toReview(''), await toReview('fix')]).toEqual([[], []]);

  await button('Show folder').click();
  // Electron starts xdg-open inside the folder.
  await expect.poll(desktop.opened).toContain('.');
  await button('Discard').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Discard' }).click();
  await expect.poll(() => existsSync(review!.path)).toBe(false);
  expect(existsSync(join(source, 'note.txt'))).toBe(false);
});

test('a failure says what to do, and a task paused for failing resumes from its notice', async ({
  host,
}) => {
  await app.call('settings.update', { failuresBeforePause: 1 });
  const id = await start('Broken', '[[status:400]]', host.workspace);
  await item('Went wrong', 'Broken').click();
  await expect(page.getByRole('alert')).toContainText('Read the error, then retry');

  await item('Needs you', 'Broken').click();
  await button('Resume').click();
  await expect(item('Needs you', 'Broken')).toHaveCount(0);
  expect((await app.call('tasks.get', { id })).status).toBe('active');

  await item('Went wrong', 'Broken').click();
  await button('Retry').click();
  await expect(item('Went wrong', 'Broken')).toHaveCount(2);
  await page.getByRole('button', { name: 'Mark all as read' }).click();
  await expect(page.getByRole('option', { name: 'Unread' })).toHaveCount(0);
});

test('a refused key holds a run, which goes on by itself and says so', async ({ host }) => {
  await start('Locked out', '[[status:401]]', host.workspace);
  const held = item('In progress', 'Locked out');
  await held.click();
  await expect(held).toContainText('The API key was refused');
  await expect(page.getByRole('article')).toContainText(/Correct the key.*Next try/);
  await item('Results', 'Locked out').click();
  await expect(page.getByRole('article')).toContainText('Belfry waited, and the agent carried on');
});

test('a one-time task that is on show gives way to its result', async () => {
  const rule = { kind: 'text', text: 'in 10m' } as const;
  const { id } = await app.call('tasks.create', { ...reminder('Stretch'), rule });
  await item('Coming up', 'Stretch').click();
  await app.call('tasks.update', { id, rule: { kind: 'delay', seconds: 1 } });
  await expect(item('Results', 'Stretch')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('article')).toContainText('Time for Stretch');
});

test('it follows the language and the theme', async () => {
  await app.call('settings.update', { language: 'zh', theme: 'dark' });
  await expect(page.getByRole('heading', { name: '收件箱' })).toBeVisible();
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(18, 19, 22)');
  await expectAccessible(page);
});
