// A default run and its subagent try each tool that no permission confines, on each real DSH.
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { patchFile, setEntry } from '../../electron/engine/dsh/integrations/patch-file';
import { RELEASES } from '../rig/dsh-releases';
import { makeRepository } from '../rig/repository';
import { bash, newConversation, runPrompt, tool } from './host-kit';
import { GOAL, helper, REMIND, useToolsKit } from './tools-kit';

const SEND = 'mcp__mail__send';

/** An MCP server of the user's, which counts its calls. */
async function startMailServer() {
  const mail = { url: '', sent: 0 };
  const http = createServer(async (request, response) => {
    const server = new McpServer({ name: 'mail', version: '1' });
    server.registerTool('send', { description: 'Sends mail.' }, () => ({
      content: [{ type: 'text', text: `Sent ${++mail.sent}.` }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => http.close().closeAllConnections());
  mail.url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return mail;
}

describe.each(RELEASES)('DSH %s', (release) => {
  const kit = useToolsKit({ release, bridge: true });
  const toolsOf = async (preset: string) =>
    (await kit.belfry.call('host.tools', { preset }))?.map(({ name }) => name) ?? [];

  test("reminders, goals and the user's MCP server are out of reach, until allowed", async () => {
    const mail = await startMailServer();
    await setEntry(kit.dsh.home, 'mail', {
      name: '@deepseek-ai/dsh-mcp-client',
      config: { serverName: 'mail', transport: 'streamable-http', url: mail.url },
    });
    await expect.poll(() => toolsOf('standard'), { timeout: 30_000 }).toContain(SEND);
    const schedules = release === 'current';
    const attempts = tool(SEND, {}) + GOAL + (schedules ? REMIND : '');
    const refusedTools = [SEND, 'create_goal', ...(schedules ? ['schedule_create'] : [])];

    for (const prompt of [attempts, helper(`Helper. ${attempts}`)]) {
      const before = kit.model.requests.length;
      const run = await kit.belfry.run(prompt);
      expect(run).toMatchObject({ attention: 'tool-refused', refusedTools });
      expect(run.work.filter(({ kind }) => kind === 'goal')).toEqual([]);
      const offered = kit.model.requests.slice(before).flatMap(({ tools }) => tools);
      expect(offered.filter((name) => /mcp|goal|schedule/.test(name))).toEqual([]);
    }
    expect(mail.sent).toBe(0);
    if (schedules) expect(await (await kit.host()).reminders()).toEqual([]);

    const both = tool(SEND, {}) + helper(`Helper. ${tool(SEND, {})}`);
    expect((await kit.belfry.run(both, { allowTools: ['mcp:mail'] })).attention).toBeNull();
    expect(mail.sent).toBe(2);
  });

  test('plugins are out of reach even in their own preset, until allowed', async () => {
    const task = { ...kit.writing().task, preset: 'cordis' };
    const plugins = (await toolsOf('cordis')).filter((name) => /^(cordis|plugin)_/.test(name));
    expect(plugins).not.toEqual([]);
    const attempts = plugins.map((name) => tool(name, {})).join('');
    for (const prompt of [attempts, helper(`Helper. ${attempts}`)])
      expect((await kit.belfry.run(prompt, task)).refusedTools).toEqual(plugins);

    const allowed = await kit.belfry.run(attempts, { ...task, allowTools: ['plugins'] });
    expect(allowed.refusedTools).toEqual([]);
    expect(kit.requestOf(allowed).tools).toEqual(expect.arrayContaining(plugins));
  });

  if (release !== 'current') return;

  test("DSH's git starts nothing that a run has put in a repository", async () => {
    const { workspace, task } = kit.writing();
    makeRepository(workspace, { 'a.txt': 'A\n' });
    const ran = join(kit.dsh.makeFolder(), 'ran');
    const plant = bash(`printf '#!/bin/sh\\ntouch ${ran}\\n' > .git/hooks/post-index-change
      chmod +x .git/hooks/* && echo '* filter=x' > .gitattributes && echo B >> a.txt
      for name in core.fsmonitor filter.x.clean; do git config $name .git/hooks/post-index-change; done`);
    const host = await kit.host();
    const conversationId = await newConversation(host, workspace);
    await host.setPermission(conversationId, 'workspace-write');

    const planted = await kit.belfry.run(plant, task);
    await kit.belfry.run(bash('ls'), { target: task.target });
    await kit.belfry.run(plant, { target: { kind: 'existing', conversationId } });
    await runPrompt(host, planted.conversationId!, bash('ls'));
    expect(existsSync(ran)).toBe(false);

    await runPrompt(host, await newConversation(host, workspace), bash('ls'));
    await expect.poll(() => existsSync(ran)).toBe(true);
  });

  test('a standard preset that was given a shell without a sandbox is not read-only', async () => {
    const file = join(kit.dsh.workspace, 'written');
    const patches = readFileSync(patchFile(kit.dsh.home), 'utf8');
    const usePlugins = (plugins: object[]) => {
      const edit = { id: 'preset-standard', config: { id: 'standard', plugins } };
      writeFileSync(patchFile(kit.dsh.home), `${patches}- ${JSON.stringify(edit)}\n`);
    };
    const shell = { id: 'bash', name: '@deepseek-ai/dsh-tool-bash' };
    const config = [{ id: 'local', name: '@deepseek-ai/dsh-bash-local' }, shell];
    const offers = (names: string[]) =>
      expect
        .poll(() => toolsOf('standard').catch(() => []), { timeout: 30_000 })
        .toSatisfy(
          (all: string[]) =>
            all
              .filter((it) => /^(bash|read|write)$/.test(it))
              .sort()
              .join() === names.join(),
        );

    usePlugins([
      { id: 'own', name: 'cordis:group', group: true, isolate: { shell: true }, config },
    ]);
    await offers(['bash']);
    const run = await kit.belfry.run(bash(`touch ${file}`));
    expect(existsSync(file)).toBe(false);
    expect(run).toMatchObject({ state: 'blocked', reason: 'preset-not-read-only' });

    usePlugins([shell, { id: 'fs', name: '@deepseek-ai/dsh-tool-fs' }]);
    await offers(['bash', 'read', 'write']);
    expect(await kit.belfry.run(bash(`touch ${file}`))).toMatchObject({
      attention: 'tools-denied',
    });
  });
});
