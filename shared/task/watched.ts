import { invalid } from '../refusal';
import { text } from '../text';

// What the rules that watch a workspace may name, as people type it.

const problems = {
  noGlob: text('Say which files, such as inbox/*.pdf.', '请指定文件，例如 inbox/*.pdf。'),
  severalLines: text(
    'Give one pattern, on one line. For several kinds of file, write it like *.{pdf,txt}.',
    '请在一行内只写一个模式。要匹配多种文件，可写成 *.{pdf,txt}。',
  ),
  outside: text(
    "Give the files from the task's workspace, such as inbox/*.pdf. To watch another folder, make it the workspace.",
    '请使用相对于任务工作区的路径，例如 inbox/*.pdf。要监视其他文件夹，请将它设为工作区。',
  ),
  notARef: text(
    'Name a branch, a tag or a remote branch, such as main or origin/main.',
    '请指定分支、标签或远程分支，例如 main 或 origin/main。',
  ),
};

const bare = (typed: string): string => typed.trim().replace(/^["'“‘](.*)["'”’]$/, '$1');

/** Relative to the workspace, with `/` between folders on every system. */
export function readGlob(typed: string): string {
  const glob = bare(typed)
    .replace(/[\\/]+/g, '/')
    .replace(/^(\.\/)+(?=.)/, '')
    .replace(/^\.\/?$/, '**')
    .replace(/(?<=.)\/$/, '/**');
  if (glob === '' || glob.startsWith('!')) throw invalid('rule.glob', problems.noGlob);
  if (/[\r\n]/.test(glob)) throw invalid('rule.glob', problems.severalLines);
  if (/^(\/|~(\/|$)|[a-z]:)|(^|[/{,])\.\.([/},]|$)/i.test(glob))
    throw invalid('rule.glob', problems.outside);
  return glob;
}

/** A name that git takes for a ref, and cannot take for an option or a range. */
export function readRef(typed: string): string {
  const ref = bare(typed);
  if (/^$|^[-+/.]|[\p{Cc}\s~^:?*[\\]|\.\.|@\{|\/[/.]|(\.lock|[/.])$/u.test(ref))
    throw invalid('rule.ref', problems.notARef);
  return ref;
}
