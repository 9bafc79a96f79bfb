import * as z from 'zod';
import { identifier } from '../schemas';
import { query } from './define';

export const nameCommands = {
  'tasks.find': query(
    'The id of the one task that has this id, this name, or an id that starts like this.',
    { id: identifier },
    z.string(),
  ),
  'runs.find': query(
    'The id of the one run whose id starts like this.',
    { id: identifier },
    z.string(),
  ),
};
