export interface PatchLine {
  kind: 'note' | 'added' | 'removed' | 'same';
  text: string;
}

const KINDS: Record<string, PatchLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** Git's patch of one file, line by line, without the header lines that only repeat the file's name. */
export function readPatch(patch: string): PatchLine[] {
  const lines: PatchLine[] = [];
  let inHeader = false;
  for (const text of patch.split('\n')) {
    if (text.startsWith('diff --git ')) {
      inHeader = true;
      continue;
    }
    if (text.startsWith('@@')) inHeader = false;
    if (text === '' || (inHeader && /^(index|---|\+\+\+) /.test(text))) continue;
    lines.push({ kind: KINDS[text.charAt(0)] ?? 'note', text });
  }
  return lines;
}
