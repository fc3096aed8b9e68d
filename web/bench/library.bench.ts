import { expect, test, type Browser } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { searchMedia } from '../src/api/generated';
import { cleanEnvironment, repository, startServer, temporaryFolder } from '../journeys/support/server';
import { password, User } from '../journeys/support/user';
import { cost, installProbe, processorTimes, report, spread, watchTasks } from './measure';

const media = Number(process.env.BENCH_MEDIA ?? 200_000);
const email = 'user0@example.com';
const queries = [
  { q: 'IMG_1' },
  { q: 'beach' },
  { q: 'seoul' },
  { q: '벚꽃' },
  { q: 'canon beach', favourite: true },
  { q: 'nowhere' },
  { kind: 'video' as const },
];

async function seededServer() {
  const ALBUMEN_DATA_DIR = temporaryFolder();
  const options = ['--files', `--media=${media}`, `--one-day=${Math.round(media * 0.35)}`];
  execFileSync('go', ['run', './bench/seed', ...options], {
    cwd: repository,
    env: { ...cleanEnvironment(), ALBUMEN_DATA_DIR },
    stdio: 'inherit',
  });
  return startServer({ ALBUMEN_DATA_DIR });
}

/** A signed-in tab with nothing in its cache. */
async function newTab(browser: Browser, url: string) {
  const page = await (await browser.newContext()).newPage();
  const answer = await page.request.post(`${url}/api/v1/auth/login`, { data: { email, password, useCookie: true } });
  await page.addInitScript(installProbe);
  return { page, user: new User(email, url, (await answer.json()).accessToken) };
}

test(`a library of ${media} photos`, async ({ browser }) => {
  const server = process.env.BENCH_URL ? undefined : await seededServer();
  const url = server?.url ?? process.env.BENCH_URL ?? '';
  try {
    await measure(browser, url);
  } finally {
    await server?.stop();
  }
});

/** Runs in the page: scrolls fast, and counts elements on the way. */
async function scroll(frames: number) {
  const firstIndex = () => Number(document.querySelector<HTMLElement>('.tile')?.dataset.index);
  const counts = [] as number[];
  const from = firstIndex();
  for (let frame = 1; frame <= frames; frame++) {
    scrollBy(0, 150);
    await new Promise(requestAnimationFrame);
    if (frame % 10 === 0) counts.push(document.querySelectorAll('*').length);
  }
  return { elements: counts, passed: firstIndex() - from };
}

async function measure(browser: Browser, url: string) {
  const loads = [];
  for (let round = 0; round < 5; round++) {
    const { page } = await newTab(browser, url);
    await page.goto(url);
    loads.push(await page.evaluate(() => window.shown));
    await page.context().close();
  }
  report('First tiles, empty cache: laid out', spread(loads.map(({ laidOut }) => laidOut)));
  report('First tiles, empty cache: all pictures in', spread(loads.map(({ pictured }) => pictured)), '500 ms');

  const { page, user } = await newTab(browser, url);
  const shown = () => page.evaluate(() => window.shown);
  report('  processor time of the main thread', cost(await processorTimes(page, () => page.goto(url).then(shown))));
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => /\.(js|css)$/.test(name))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  report('Script and style on first load', `${(bytes / 1000).toFixed(1)} KB`, '120 KB');

  const { x = 0, y = 0, height = 0 } = (await page.getByRole('slider').boundingBox()) ?? {};
  const jumps = [];
  for (const share of [0.9, 0.2, 0.7, 0.4, 0.98, 0.1, 0.6, 0.3, 0.8, 0.5, 0.15]) {
    await page.mouse.click(x + 25, y + height * share);
    jumps.push(await shown());
  }
  report('Scrubber jump: laid out', spread(jumps.map(({ laidOut }) => laidOut)));
  report('Scrubber jump: all pictures in', spread(jumps.map(({ pictured }) => pictured)), '200 ms');
  const oneJump = () => page.mouse.click(x + 25, y + height * 0.05).then(shown);
  report('  processor time of the main thread', cost(await processorTimes(page, oneJump)));

  const longestTask = await watchTasks(page);
  const { elements, passed } = await page.evaluate(scroll, 420);
  expect(passed).toBeGreaterThan(500);
  report(`Longest task, scrolling past ${passed} photos`, await longestTask(), '100 ms');
  report(
    'Most elements, first and last third of that',
    `${Math.max(...elements.slice(0, 14))}, ${Math.max(...elements.slice(-14))}`,
    'no growth',
  );
  report('  processor time of 100 more frames', cost(await processorTimes(page, () => page.evaluate(scroll, 100))));
  await page.context().close();

  for (const query of queries) {
    const times = [];
    let found = 0;
    for (let round = 0; round < 7; round++) {
      const began = performance.now();
      found = (await searchMedia({ ...query, limit: 200 }, user.auth)).items.length;
      times.push(performance.now() - began);
    }
    report(`Search ${JSON.stringify(query)}`, `${spread(times)}, ${found} shown`, '50 ms');
  }
}
