import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import type { Server } from './support/server';
import { button, expect, expectAccessible, expectTiles, phone, select, test, tile } from './support/test';
import { User } from './support/user';

const card = (page: Page, name: string) => page.getByRole('link', { name, exact: true });
const cardNames = (page: Page) =>
  page.locator('main li > a').evaluateAll((cards) => cards.map((link) => link.getAttribute('aria-label')));
const expectCards = (page: Page, names: string[]) => expect.poll(() => cardNames(page)).toEqual(names);

/** Adds a person with a photo for each of the days of May, and no model. An empty name leaves them unnamed. */
async function addPerson(user: User, name: string, days: number[]) {
  const ids = await user.seed(days.map((day) => ({ name: `${day}.png`, takenLocal: `2024-05-${day}T12:00:00` })));
  const box = { x: 0.1, y: 0.2, width: 0.2, height: 0.4 };
  let personId = '';
  for (const id of ids) personId = (await api.markFace(id, { name: 'New', box }, user.auth)).items[0]?.personId ?? '';
  await api.editPerson(personId, { name }, user.auth);
  return personId;
}

/** Gives a person a group whose mean has this value in each of its 128 dimensions. */
function addGroup(server: Server, personId: string, value: number) {
  // A clear face weighs 8, and a signed varint holds twice its value, seven bits to a byte.
  const doubled = 2 * 8 * value;
  const varint = Buffer.from([128 + (doubled % 128), doubled >> 7]).toString('hex');
  return server.sql(`INSERT INTO face_groups (id, user_id, person_id, model, faces, clear, vectors)
    SELECT id, user_id, id, 1, 1, 1, x'${varint.repeat(128)}' FROM people WHERE id = '${personId}'`);
}

test('people are named, marked, found together, corrected and erased', async ({ page, user }) => {
  await addPerson(user, '', [11, 12, 13]);
  await addPerson(user, 'Jun', [14]);
  await page.goto('/');
  await page.getByRole('link', { name: 'People' }).click();
  await expectCards(page, ['Jun, 1 photo', 'Unnamed, 3 photos']);
  await expect(card(page, 'Jun, 1 photo').locator('img')).toHaveJSProperty('naturalWidth', 224);
  await button(page, 'Add a name').click();
  await page.getByLabel('Name', { exact: true }).fill('Mina <b>');
  await page.keyboard.press('Enter');
  await expectCards(page, ['Mina <b>, 3 photos', 'Jun, 1 photo']);
  await expectAccessible(page);

  await card(page, 'Mina <b>, 3 photos').click();
  await expectTiles(page, ['13.png', '12.png', '11.png']);
  await select(page, '13.png');
  await button(page, 'Not this person').click();
  await expectTiles(page, ['12.png', '11.png']);

  await tile(page, '12.png').click();
  await button(page, 'Info').click();
  await button(page, 'Add someone').click();
  const picture = (await page.locator('.canvas').boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  await page.mouse.move(picture.x + picture.width * 0.5, picture.y + picture.height * 0.25);
  await page.mouse.down();
  await page.mouse.move(picture.x + picture.width * 0.75, picture.y + picture.height * 0.75);
  await page.mouse.up();
  await page.getByRole('button', { name: 'Jun' }).click();
  const inPhoto = page.getByRole('complementary').getByRole('region', { name: 'People' });
  await expect(inPhoto.getByRole('link')).toHaveText(['Mina <b>', 'Jun']);
  await expect(page.locator('.box')).toHaveText(['Mina <b>', 'Jun']);
  const drawn = await page.locator('.box').last().boundingBox();
  expect(drawn?.x).toBeCloseTo(picture.x + picture.width * 0.5, -1);
  expect(drawn?.height).toBeCloseTo(picture.height * 0.5, -1);
  await expectAccessible(page);

  await page.goto('/search');
  await card(page, 'Jun').click();
  await expectTiles(page, ['14.png', '12.png']);
  await button(page, 'People').click();
  await page.getByRole('button', { name: 'Mina' }).click();
  await expectTiles(page, ['12.png']);
  await button(page, 'Jun').click();
  await expectTiles(page, ['12.png', '11.png']);

  await page.goto('/settings');
  await button(page, 'Turn off and erase').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Turn off and erase' }).click();
  await expect(button(page, 'Turn on')).toBeVisible();
  await page.getByRole('link', { name: 'People' }).click();
  await button(page, 'Turn on').click();
  await expect(page.getByText('No people yet')).toBeVisible();
  await expect(page.getByText('This server doesn’t look for faces yet.')).toBeVisible();
});

test('on a phone, suggestions are answered, and people merged and hidden', async ({ browser, ownServer, watch }) => {
  const server = await ownServer();
  const context = await browser.newContext({ ...phone, baseURL: server.url });
  watch.over(context);
  const user = await User.signUp(context, server.url);
  await addGroup(server, await addPerson(user, 'Mina', [11]), 22);
  await addGroup(server, await addPerson(user, '', [12, 13]), 9);
  await addGroup(server, await addPerson(user, '', [14]), 8);
  const page = await context.newPage();
  await page.goto('/');
  await page.getByRole('navigation').getByRole('button', { name: 'More' }).tap();
  await page.getByRole('menuitem', { name: 'People' }).tap();
  await card(page, 'Suggestions').tap();
  await expect(page.getByRole('heading', { name: 'Is this Mina?' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Yes').tap();
  await expect(page.getByText('2 of 2')).toBeVisible();
  await page.keyboard.press('n');
  await button(page, 'Another round').press('Enter');
  await expect(page.getByText('No questions for now')).toBeVisible();

  await page.goto('/people');
  await expectCards(page, ['Mina, 3 photos', 'Unnamed, 1 photo']);
  await button(page, 'Select people').tap();
  await button(page, 'Unnamed, 1 photo').tap();
  await button(page, 'Mina, 3 photos').tap();
  await button(page, 'Merge').tap();
  await page.getByRole('dialog').getByRole('button', { name: 'Merge' }).tap();
  await card(page, 'Mina, 4 photos').press('Enter');
  await expectTiles(page, ['14.png', '13.png', '12.png', '11.png']);
  await page.getByRole('main').getByRole('button', { name: 'More' }).tap();
  await page.getByRole('menuitem', { name: 'Hide' }).tap();
  await expect(button(page, 'Undo')).toBeVisible();
  await page.goto('/people');
  await expect(page.getByText('No people yet')).toBeVisible();
  await card(page, 'Hidden people').tap();
  await expectCards(page, ['Mina, 4 photos']);
  await context.close();
});
