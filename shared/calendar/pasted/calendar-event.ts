import { invalid } from '../../refusal';
import { dateTimeOf } from '../civil';
import { ruleProblems } from '../messages';
import { stampsOf, tidyRrule } from '../rrule';
import type { StructuredInput } from '../when';
import { wordProblems } from '../words/messages';
import { pasteProblems } from './messages';
import { uncommented } from './surroundings';

/** The properties that have no bearing on when an event starts. */
const DESCRIPTIVE =
  /^\s*(?:BEGIN|END|VERSION|PRODID|CALSCALE|METHOD|NAME|DTEND|DUE|DURATION|DTSTAMP|UID|CREATED|LAST-MODIFIED|SEQUENCE|SUMMARY|DESCRIPTION|LOCATION|GEO|STATUS|TRANSP|CLASS|PRIORITY|ORGANIZER|ATTENDEE|CATEGORIES|COMMENT|CONTACT|URL|ATTACH|RESOURCES|RELATED-TO|COLOR|CONFERENCE|X-[\w-]+)[;:]/i;
const TIMED = '(?:DTSTART|DTEND|DURATION|RRULE|EXDATE|RDATE|EXRULE)[;:]';

function linesOf(typed: string): string[] {
  const text = typed.normalize('NFKC').replace(/\r\n?/g, '\n').trim();
  if (!text.includes('\n')) {
    return text.split(new RegExp(String.raw`(?:\\[rn])+| (?=${TIMED}|END:V)`, 'i'));
  }
  // A paste may be indented as a whole. Beyond that, a leading space continues the line before.
  const [, indent = ''] = /^([ \t]*)END:V\w+$(?![^]*END:V)/im.exec(text) ?? [];
  const unindented = text.replaceAll(`\n${indent}`, '\n');
  const fold = /BEGIN:V/i.test(text) ? '\n[ \t]' : `\n[ \t](?!\\s*(?:${TIMED}|FREQ))`;
  return unindented.replace(new RegExp(fold, 'gi'), '').split('\n');
}

/** RFC 5545 text, up to a whole calendar with one event. One that does not recur is a single time. */
export function readCalendarEvent(typed: string): StructuredInput {
  const event = linesOf(typed)
    .join('\n')
    .replace(/^BEGIN:(VTIMEZONE|VALARM)$[^]*?^END:\1$/gim, '');
  if ((event.match(/^BEGIN:VEVENT/gim)?.length ?? 0) > 1) {
    throw invalid('rule.text', pasteProblems.several);
  }
  if (/^STATUS:CANCELLED/im.test(event)) throw invalid('rule.text', pasteProblems.cancelled);
  const kept = event.split('\n').filter((line) => !DESCRIPTIVE.test(line));
  const text = tidyRrule(uncommented(kept.join('\n')));
  if (!/^DTSTART[;:].*$/.test(text)) return { kind: 'rrule', text };

  const [start, another] = stampsOf(text, '');
  if (!start || another) throw invalid('rule.text', ruleProblems.rruleOnce('DTSTART'));
  if (start.isWholeDay) throw invalid('rule.text', wordProblems.noTime);
  const at = dateTimeOf(start.reading);
  return { kind: 'once', at, ...(start.zone && { zone: start.zone }) };
}
