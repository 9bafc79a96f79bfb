import { Info } from 'luxon';
import { useMemo, useState, type ReactNode } from 'react';
import { useOverview } from '../state/store';
import { useLanguage, useText } from '../state/use-text';
import type { FieldProps } from '../ui/field';
import { fieldWords } from './messages';
import { Picker } from './picker';
import { allZones, COMMON_ZONES, describeZone, matchesZone } from './zones';

const MOST_LISTED = 50;

interface ZoneProps extends Omit<FieldProps, 'label'> {
  value: string;
  onChange: (zone: string) => void;
}

export function ZoneField(props: ZoneProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  const { deviceZone } = useOverview();
  const [now] = useState(Date.now);
  const [search, setSearch] = useState<string | null>(null);
  const searching = search !== null;
  // Naming every zone is slow, so it waits for the first key.
  const zones = useMemo(() => {
    const ids = [props.value, deviceZone, ...COMMON_ZONES, ...(searching ? allZones() : [])];
    return [...new Set(ids)]
      .filter((id) => Info.isValidIANAZone(id))
      .map((id) => describeZone(id, language, now));
  }, [props.value, deviceZone, searching, language, now]);
  const options = zones
    .filter((zone) => matchesZone(zone, search ?? ''))
    .slice(0, MOST_LISTED)
    .map(({ id, detail }) => ({ id, label: id, description: detail }));
  return (
    <Picker
      className="long"
      {...props}
      label={t(fieldWords.zone)}
      placeholder={t(fieldWords.zonePlaceholder)}
      unlisted={(typed) => typed.trim()}
      valueLabel={props.value}
      options={options}
      search={search}
      onSearch={setSearch}
    />
  );
}
