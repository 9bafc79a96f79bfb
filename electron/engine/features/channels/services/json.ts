// For a program to read, so nothing is formatted or split.
import { createHmac } from 'node:crypto';
import { hasEndedTask } from '../../../../../shared/run';
import { SECOND } from '../../../../../shared/time';
import { fit, jsonBytes } from '../markdown/fit';
import { jsonPost, webhook } from './webhook';

const TEXT_BYTES = 18_000;
const ANSWER_BYTES = 256 * 1024;

export const json = webhook({
  limits: [],
  divide: (message) => [{ ...message, tree: { type: 'root', children: [] } }],
  post({ id, event, title, sections, link, run }, { url, secret }, now) {
    const post = jsonPost(new URL(url), {
      id,
      event,
      title,
      text: fit(sections.map(({ text }) => text).join('\n\n'), TEXT_BYTES, jsonBytes),
      link,
      run: run && {
        id: run.id,
        taskId: run.taskId,
        taskName: run.taskName,
        state: run.state,
        reason: run.reason,
        attention: run.attention,
        endedTask: hasEndedTask(run),
        dueAt: run.dueAt,
        finishedAt: run.finishedAt,
        conversationId: run.conversationId,
        answer: run.answer && fit(run.answer, ANSWER_BYTES, jsonBytes),
      },
    });
    if (secret) {
      const timestamp = String(Math.floor(now / SECOND));
      const digest = createHmac('sha256', secret).update(`${timestamp}.${post.body}`).digest('hex');
      post.headers['belfry-timestamp'] = timestamp;
      post.headers['belfry-signature'] = `sha256=${digest}`;
    }
    return post;
  },
  objection: () => null,
});
