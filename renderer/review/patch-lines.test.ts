import { expect, test } from 'vitest';
import { readPatch } from './patch-lines';

test('changed lines that look like a header are still shown', () => {
  const patch = `diff --git a/my notes.sql b/my notes.sql
old mode 100644
new mode 100755
index 1111111..2222222
--- a/my notes.sql
+++ b/my notes.sql
@@ -1,2 +1,2 @@
 select 1;
--- a comment
+++ counter
`;
  expect(readPatch(patch).map(({ kind, text }) => `${kind}: ${text}`)).toEqual([
    'note: old mode 100644',
    'note: new mode 100755',
    'note: @@ -1,2 +1,2 @@',
    'same:  select 1;',
    'removed: --- a comment',
    'added: +++ counter',
  ]);
});
