import type { ReactNode } from 'react';
import { OPTIONS } from '../../../shared/task';
import { KNOWN_TOOLS, toolLimitOf, withTool } from '../../../shared/task/tools';
import { familyOf, matchesAny, patternsOf, permits } from '../../../shared/tool-limit';
import { useConnected } from '../../state/use-catalog';
import { useQuery } from '../../state/use-query';
import { useText } from '../../state/use-text';
import { Banner } from '../../ui/banner';
import { ToggleGroup } from '../../ui/toggles';
import { Row, useForm } from '../form';
import { optionWords as words } from './messages';

const OTHER = '';

/** Every tool of the host, lit if a run may use it. The two lists are made from what is switched. */
export function ToolsRow(): ReactNode {
  const t = useText();
  const { draft, edit, errorAt } = useForm();
  const { preset } = draft;
  const listed = useQuery('host.tools', useConnected() && preset ? { preset } : null).data;
  const offered = listed?.map(({ name }) => name) ?? KNOWN_TOOLS;
  // What the task names stays on show, even if its server is down.
  const unlisted = [...draft.allowTools, ...draft.denyTools].filter(
    (name) => !offered.some((tool) => matchesAny(patternsOf(name), tool)),
  );
  const families = Map.groupBy(offered.toSorted(), (name) =>
    familyOf(name) === name ? OTHER : familyOf(name),
  );
  const limit = toolLimitOf(draft);
  const error = errorAt('allowTools', 'denyTools');

  const rows = [...families]
    .sort(([a], [b]) => rank(a) - rank(b))
    .map(([family, names]) => {
      const allowed = names.filter((name) => permits(limit, name));
      const choose = (chosen: string[]): void => {
        const name = names.find((it) => chosen.includes(it) !== allowed.includes(it));
        if (name) edit(withTool(draft, name, chosen.includes(name), offered));
      };
      const known = family === OTHER ? words.otherTools : words.toolFamilies[family];
      return (
        <Row key={family}>
          <ToggleGroup
            label={known ? t(known) : family}
            options={names.map((id) => ({ id, label: id.replace(/^mcp__.+?__/, '') }))}
            value={allowed}
            onChange={choose}
          />
        </Row>
      );
    });
  const drop = (list: 'allowTools' | 'denyTools', label: string): ReactNode => {
    const names = draft[list].filter((name) => unlisted.includes(name));
    const keep = (kept: string[]): void =>
      edit({ [list]: draft[list].filter((it) => !names.includes(it) || kept.includes(it)) });
    const options = names.map((id) => ({ id, label: id }));
    return (
      names.length > 0 && (
        <Row>
          <ToggleGroup {...{ label, options }} value={names} onChange={keep} />
        </Row>
      )
    );
  };
  return (
    <>
      {rows}
      {drop('allowTools', t(OPTIONS.allowTools.label))}
      {drop('denyTools', t(OPTIONS.denyTools.label))}
      <Row hint={t(listed ? words.toolsHint : words.toolsUnlisted)}>
        {error && <Banner tone="warning">{error}</Banner>}
      </Row>
    </>
  );
}

/** DSH's own come first, in the order of their labels, and MCP servers last. */
function rank(family: string): number {
  const place = [OTHER, ...Object.keys(words.toolFamilies)].indexOf(family);
  return place < 0 ? Number.MAX_SAFE_INTEGER : place;
}
