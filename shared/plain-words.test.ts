import { expect, test } from 'vitest';
import { plainWords } from './plain-words';

test.each([
  ['| Job | State |\r\n|:--|--:|\r\n| **api** | red |', 'Job, State;\napi, red'],
  ['| Job | State |\n|-|-|\n| api | re…', 'Job, State;\napi, re…'],
  ['## News\n> - see [the log](https://example.com/a)\n---\nEnd', 'News\nsee the log\nEnd'],
  ['- Up 4% in June\n- Check it.\n- Done', 'Up 4% in June;\nCheck it.\nDone'],
  ['```sh\nls | wc\n```', 'ls | wc\n'],
  ['2 * 3 is -6 in my_file', '2 * 3 is -6 in my_file'],
])('%j reads %j', (markdown, words) => expect(plainWords(markdown)).toBe(words));
