import type { MediumSummary } from '../api/client';
import { formatTimeOfWeek, formatWallClock } from './format';

export type Dated = Pick<MediumSummary, 'takenLocal' | 'takenPrecision'>;

/** How many characters of a wall-clock time each precision knows. */
export const knownLength = { year: 4, month: 7, day: 10 };

/** Writes the day on which a medium was taken, or only its month or its year. */
export function formatTaken({ takenLocal, takenPrecision }: Dated, style: 'shortDay' | 'longDay'): string {
  const styles = { year: 'year', month: style === 'longDay' ? 'longMonth' : 'month', day: style } as const;
  return formatWallClock(takenLocal, styles[takenPrecision ?? 'day']);
}

/** Writes the weekday and the time, as far as they are known. */
export function formatTakenTime({ takenLocal, takenPrecision }: Dated): string {
  if (!takenPrecision) return formatTimeOfWeek(takenLocal);
  return takenPrecision === 'day' ? formatWallClock(takenLocal, 'weekday') : '';
}
