import * as api from '../src/api/generated';
import { comeBack } from './people';
import { button, expect, expectAccessible, test } from './support/test';
import { User } from './support/user';
import { cut, days, info, viewer } from './viewing';

const captionOf = (id: string, user: User) => async () => (await api.getMedium(id, user.auth)).caption;
const edits = /media\/edit/;

test('a caption that could not be sent says so, and is sent when the server is back', async ({ page, user, watch }) => {
  const [first = '', second = ''] = await user.seed(days());
  await page.goto(`/?view=${first}`);
  await button(page, 'Info').click();
  const field = page.getByLabel('Caption');
  await expect(field).toBeVisible();

  const mend = await cut(page, watch, edits);
  await field.fill('At the lake');
  await field.press('Enter');
  await expect(info(page).getByRole('alert')).toContainText('Not saved');
  await expectAccessible(page);

  await test.step('also one that is typed while the viewer moves on', async () => {
    await button(page, 'Next').click();
    await expect(field).toHaveValue('');
    await field.fill('On the way');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  });
  await expect(page.getByText('The caption of day2.png isn’t saved.')).toBeVisible();

  await mend();
  await expect.poll(captionOf(first, user)).toBe('At the lake');
  await expect.poll(captionOf(second, user)).toBe('On the way');
});

test('a caption being typed outlives a reload, a step and a closed tab', async ({ page, context, user, watch }) => {
  const [first = '', second = '', third = ''] = await user.seed(days());
  const field = page.getByLabel('Caption');
  await page.goto(`/?view=${first}`);
  await button(page, 'Info').click();

  await field.fill('Before the step');
  // As a swipe does, this leaves the focus in the field.
  await button(page, 'Next').dispatchEvent('click');
  await expect(viewer(page, 'day2.png')).toBeVisible();
  await expect(field).toHaveValue('');
  await expect.poll(captionOf(first, user)).toBe('Before the step');

  const mend = await cut(page, watch, edits);
  await field.fill('Half a sent');
  page.on('dialog', (question) => question.accept());
  await page.reload();
  await mend();
  await expect.poll(captionOf(second, user)).toBe('Half a sent');

  const other = await context.newPage();
  await other.goto(`/?view=${third}`);
  await button(other, 'Info').click();
  await other.getByLabel('Caption').fill('Last words');
  await other.goto('about:blank');
  await expect.poll(captionOf(third, user)).toBe('Last words');
});

test('Info follows another device, and never writes over it unasked', async ({ page, user, watch }) => {
  watch.allow(/409/);
  const [id = ''] = await user.seed(days(1));
  const field = page.getByLabel('Caption');
  await page.goto(`/?view=${id}`);
  await button(page, 'Info').click();
  await field.fill('Mine');
  await field.press('Enter');
  await expect.poll(captionOf(id, user)).toBe('Mine');

  await field.focus();
  await api.editMedia({ ids: [id], caption: 'From the phone', takenLocal: '2019-12-24T18:30:00' }, user.auth);
  await comeBack(page);
  await expect(field).toHaveValue('From the phone');
  await expect(info(page)).toContainText('24 December 2019');

  for (const [choice, theirs, kept] of [
    ['Discard mine', 'Theirs', 'Theirs'],
    ['Save mine', 'Theirs again', 'From the laptop'],
  ] as const) {
    await field.fill('From the laptop');
    await api.editMedia({ ids: [id], caption: theirs }, user.auth);
    await field.press('Enter');
    await expect(info(page).getByRole('blockquote')).toHaveText(theirs);
    expect(await captionOf(id, user)()).toBe(theirs);
    await expectAccessible(page);
    await button(page, choice).click();
    await expect(info(page).getByRole('alert')).toBeHidden();
    await expect(field).toHaveValue(kept);
    await expect.poll(captionOf(id, user)).toBe(kept);
  }
});

test('a visitor’s Info follows the owner', async ({ page, browser, serverUrl }) => {
  const home = await browser.newContext();
  const owner = await User.signUp(home, serverUrl);
  await home.close();
  const album = await api.createAlbum({ title: 'Lake' }, owner.auth);
  const [id = ''] = await owner.seed(days(1), album.id);
  const { token } = await api.createLink(album.id, {}, owner.auth);
  await page.goto(`/s/${token}?view=${id}`);
  await button(page, 'Info').click();
  await expect(info(page)).toContainText('900 × 600');
  await api.editMedia({ ids: [id], caption: 'At the lake' }, owner.auth);
  await comeBack(page);
  await expect(info(page)).toContainText('At the lake');
});
