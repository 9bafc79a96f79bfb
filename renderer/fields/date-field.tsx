import './fields.css';
import { CalendarDate } from '@internationalized/date';
import { CalendarDays, ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { dateIn, tidy } from '../../shared/calendar/typed-values';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { FieldParts, fieldRoot, type FieldProps } from '../ui/field';
import { fieldWords } from './messages';

const EPOCH = new CalendarDate(1970, 1, 1);
const TIME = /\d\d?(:\d\d| ?[ap]m).*/i;

interface DateProps extends FieldProps {
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  /** The time of day that a picked day gets, unless one was typed. */
  time?: string;
}

/** A date, typed as `2027-01-05 09:00` or picked from a calendar. */
export function DateField({ value, onChange, placeholder, time, ...props }: DateProps): ReactNode {
  const t = useText();
  const [open, setOpen] = useState(false);
  const pick = (day: string): void => {
    setOpen(false);
    onChange(`${day} ${TIME.exec(tidy(value))?.[0] ?? time ?? ''}`.trim());
  };
  return (
    <Aria.TextField {...fieldRoot({ className: 'medium', ...props })} {...{ value, onChange }}>
      <FieldParts {...props}>
        <div className="control">
          <Aria.Input placeholder={placeholder} spellCheck={false} />
          <Aria.DialogTrigger isOpen={open} onOpenChange={setOpen}>
            <Aria.Button className="control-button" aria-label={t(fieldWords.calendar)}>
              <CalendarDays />
            </Aria.Button>
            <Aria.Popover className="popover" placement="bottom end" offset={8}>
              <Month chosen={value} onPick={pick} />
            </Aria.Popover>
          </Aria.DialogTrigger>
        </div>
      </FieldParts>
    </Aria.TextField>
  );
}

function Month({ chosen, onPick }: { chosen: string; onPick: (day: string) => void }): ReactNode {
  const typed = dateIn(chosen);
  const typedDay = typed && EPOCH.add({ days: typed.day });
  return (
    <Aria.Calendar
      autoFocus
      className="month"
      defaultFocusedValue={typedDay}
      onChange={(day) => onPick(day.toString())}
    >
      <div className="row">
        <Aria.Heading className="grow" />
        <Button slot="previous" variant="ghost" size="small" icon={ChevronLeft} data-icon-only />
        <Button slot="next" variant="ghost" size="small" icon={ChevronRight} data-icon-only />
      </div>
      <Aria.CalendarGrid>
        {(day) => (
          <Aria.CalendarCell
            date={day}
            className={typedDay?.compare(day) === 0 ? 'month-day chosen' : 'month-day'}
          />
        )}
      </Aria.CalendarGrid>
    </Aria.Calendar>
  );
}
