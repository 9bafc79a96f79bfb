import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Route } from '../../shared/window';
import { navigate } from '../state/navigation';
import { useNarrow } from '../state/use-narrow';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import { words } from './messages';

/** On a phone, a detail covers its list. */
export function BackToList({ route }: { route: Route }): ReactNode {
  const t = useText();
  if (!useNarrow()) return null;
  return <IconButton icon={ChevronLeft} label={t(words.back)} onPress={() => navigate(route)} />;
}
