// Justified rows. A large day fills rows of its own; small days share a row, each under its own heading.
import type { MediumSummary } from '../api/client';
import { dayOf } from './calendar';
import type { Page } from './pages';

export interface Measures {
  width: number;
  /** What rows aim for. */
  rowHeight: number;
  gap: number;
  dayGap: number;
  /** With 0 the days run together, under no headings. */
  headingHeight: number;
}

export interface Box {
  medium: MediumSummary;
  index: number;
  left: number;
  width: number;
  /** On a day's first box: the day's media on this page, and the width that its heading has. */
  heading?: { media: MediumSummary[]; width: number };
}

export interface Row {
  /** Where it begins, headings included. */
  top: number;
  tileTop: number;
  height: number;
  boxes: Box[];
}

export interface Layout {
  rows: Row[];
  height: number;
}

/** Neighbours of one day in one row. */
interface Run {
  start: number;
  media: MediumSummary[];
  /** The whole day, if this run begins it. */
  day?: MediumSummary[];
}

const lowestRow = 0.8;
const highestRow = 1.4;

/** How a grid differs from the timeline's. */
export interface Look {
  /** It has no headings for its days. */
  undated?: boolean;
  /** Its tiles are larger, and grow with the screen. */
  large?: boolean;
}

export function measuresFor(width: number, { undated, large }: Look = {}): Measures {
  const narrow = width < 600;
  const measures = narrow
    ? { width, rowHeight: 124, gap: 2, dayGap: 6, headingHeight: 42 }
    : { width, rowHeight: width < 1000 ? 168 : 204, gap: 4, dayGap: 16, headingHeight: 50 };
  if (undated) measures.headingHeight = 0;
  if (large) measures.rowHeight = narrow ? 170 : Math.max(230, Math.round(width / 5.5));
  if (large) measures.gap = narrow ? 3 : 10;
  return measures;
}

/** Very wide and very tall pictures are cropped, so that they don't squash their row. */
const ratioOf = ({ width, height }: MediumSummary) =>
  width && height ? Math.min(3, Math.max(0.56, width / height)) : 1;
const ratioSum = (media: MediumSummary[]) => media.reduce((sum, medium) => sum + ratioOf(medium), 0);

function daysOf(page: Page): Run[] {
  const days: Run[] = [];
  page.items.forEach((medium, at) => {
    const before = page.items[at - 1];
    if (before && dayOf(before) === dayOf(medium)) return days.at(-1)?.media.push(medium);
    const media = [medium];
    days.push({ start: page.start + at, media, day: at === 0 && page.midDay ? undefined : media });
  });
  return days;
}

/** The height at which some runs span the width exactly. */
function fittingHeight(runs: Run[], { width, gap, dayGap }: Measures): number {
  const media = runs.flatMap((run) => run.media);
  return (width - gap * (media.length - runs.length) - dayGap * (runs.length - 1)) / ratioSum(media);
}

/** Splits a day into rows of about equal height, so that none is left ragged. */
function split(day: Run, { width, rowHeight }: Measures): Run[] {
  let left = ratioSum(day.media);
  let rowsLeft = Math.max(1, Math.round((left * rowHeight) / width + 0.1));
  let run: Run = { ...day, media: [] };
  const runs = [run];
  let filled = 0;
  day.media.forEach((medium, at) => {
    if (filled && rowsLeft > 1 && filled + ratioOf(medium) / 2 > left / rowsLeft) {
      left = left - filled;
      rowsLeft = rowsLeft - 1;
      filled = 0;
      runs.push((run = { start: day.start + at, media: [] }));
    }
    run.media.push(medium);
    filled += ratioOf(medium);
  });
  return runs;
}

function place(runs: Run[], top: number, measures: Measures): Row {
  const fitting = fittingHeight(runs, measures);
  const partOfDay = runs.length === 1 && runs[0]?.day?.length !== runs[0]?.media.length;
  const height = fitting <= measures.rowHeight * (partOfDay ? 2 : highestRow) ? fitting : measures.rowHeight;
  const boxes: Box[] = [];
  let x = 0;
  for (const { start, media, day } of runs) {
    const isLast = start === runs.at(-1)?.start;
    const runWidth = isLast ? measures.width - x : ratioSum(media) * height + measures.gap * (media.length - 1);
    media.forEach((medium, at) => {
      const left = Math.round(x);
      x += ratioOf(medium) * height;
      const heading = at === 0 && day ? { media: day, width: Math.floor(runWidth) } : undefined;
      boxes.push({ medium, index: start + at, left, width: Math.round(x) - left, heading });
      x += at === media.length - 1 ? measures.dayGap : measures.gap;
    });
  }
  const tileTop = top + (runs.some((run) => run.day) ? measures.headingHeight : 0);
  return { top, tileTop, height: Math.round(height), boxes };
}

export function layOut(page: Page, measures: Measures): Layout {
  const fits = (runs: Run[]) => fittingHeight(runs, measures) >= measures.rowHeight * lowestRow;
  const lines: Run[][] = [];
  let shared: Run[] | undefined;
  const days = measures.headingHeight ? daysOf(page) : [{ start: page.start, media: page.items }];
  for (const day of days.filter(({ media }) => media.length)) {
    if (shared && fits([...shared, day])) {
      shared.push(day);
    } else if (fits([day])) {
      lines.push((shared = [day]));
    } else {
      shared = undefined;
      lines.push(...split(day, measures).map((run) => [run]));
    }
  }
  let height = 0;
  const rows = lines.map((runs) => {
    const row = place(runs, height, measures);
    height = row.tileTop + row.height + measures.gap;
    return row;
  });
  return { rows, height };
}
