import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { test } from './people';
import { landscape } from './support/files';
import { button, choose, expect, expectAccessible, phone, tile } from './support/test';
import { User } from './support/user';
import { doubleTap } from './taps';
import { viewer } from './viewing';

const panel = (page: Page) => page.getByRole('complementary', { name: 'Comments' });
const field = (page: Page) => page.getByRole('textbox', { name: 'Write a comment' });
const said = (page: Page) => panel(page).getByRole('list', { name: 'Comments' }).getByRole('listitem');
const bar = (page: Page) => page.getByRole('group', { name: 'Hearts and comments' });
const counts = (page: Page) => page.getByRole('img', { name: /^a\.png: / });

async function say(page: Page, text: string) {
  await field(page).fill(text);
  await button(page, 'Send').press('Enter');
  await expect(field(page)).toHaveValue('');
}

test('a grandmother sends a heart and a comment, and reads only the reply that is meant for her', async ({
  page,
  user,
  elsewhere,
  serverUrl,
  watch,
}) => {
  const { id } = await api.createAlbum({ title: 'Summer' }, user.auth);
  const files = ['a', 'b'].map((name, at) => ({
    file: landscape(`${name}.png`, name, 320),
    takenLocal: `2024-06-0${2 - at}T12:00:00`,
  }));
  const [a = '', b = ''] = await user.seed(files, id);
  await api.editMedia({ ids: [a], favourite: true }, user.auth);
  const member = await User.signUp((await elsewhere()).context(), serverUrl, 'Jun');
  await api.inviteMember(id, { email: member.email, role: 'viewer' }, user.auth);
  await api.acceptAlbumInvitation(id, member.auth);
  await api.addComment(id, a, { text: 'Between us' }, member.auth);
  for (let number = 1; number <= 32; number++) await api.addComment(id, b, { text: `No. ${number}` }, member.auth);
  const { token } = await api.createLink(id, { label: 'Family' }, user.auth);

  const granny = await elsewhere(phone);
  await granny.goto(`/s/${token}?view=${a}`);
  await expect(viewer(granny, 'a.png')).toBeVisible();
  await expect(bar(granny)).toBeHidden();

  await page.goto(`/albums/${id}`);
  await button(page, 'Share').click();
  await choose(page, 'Link settings', 'Options for Family');
  await page.getByRole('switch', { name: 'Allow hearts and comments' }).check();
  await button(page, 'Save').click();
  await expect(page.getByText('Hearts and comments allowed')).toBeVisible();
  await page.keyboard.press('Escape');

  // She is asked her name once, and a double tap on the heart doesn't take it back.
  await expect(bar(granny).getByRole('button')).toHaveText(['Send a heart', 'Comments']);
  await button(granny, 'Send a heart').click();
  await granny.getByRole('textbox', { name: 'Your name' }).fill('Tester');
  await granny.keyboard.press('Enter');
  await expect(counts(page)).toHaveAccessibleName('a.png: 1 heart, 1 comment');
  await button(granny, 'Heart sent 1').press('Enter');
  await expect(counts(page)).toHaveAccessibleName('a.png: 1 comment');
  await doubleTap(granny, button(granny, 'Send a heart'), () => expect(counts(page)).toHaveAccessibleName(/1 heart/));
  await expect(button(granny, 'Heart sent 1')).toBeVisible();

  // Her comment arrives, but its answer doesn't. The text outlives that and a reload, and sending it again makes no second.
  const lovely = '<b>Lovely</b> 😍\nWhere is this?';
  await button(granny, 'Comments').click();
  await expect(said(granny)).toHaveText(['No comments yet.']);
  watch.allow(/Failed to load resource/);
  await granny.route(/comments$/, (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await field(granny).fill(lovely);
  await button(granny, 'Send').click();
  await expect(panel(granny).getByRole('alert')).toContainText('Your text is kept.');
  await granny.reload();
  await button(granny, 'Not sent yet 1').click();
  await expect(field(granny)).toHaveValue(lovely);
  await field(granny).press('Control+Enter');
  await expect(field(granny)).toHaveValue('');

  // She has taken the owner's name, and is still a visitor. The owner is told who reads each answer.
  await tile(page, 'a.png').click();
  await button(page, 'Comments 2').click();
  await expect(said(page)).toHaveText([
    /^Member Jun Between us/,
    /^Visitor Tester <b>Lovely<\/b>[^]*the link “Family”/,
  ]);
  await expect(field(page)).toHaveAccessibleDescription(/Visitors won’t/);
  await say(page, 'She found it');
  await button(page, 'Reply').click();
  await expect(field(page)).toHaveAccessibleDescription(/^Everyone who has the link “Family” will read this/);
  await say(page, 'At the sea');
  await expect(field(page)).toHaveAccessibleDescription(/Visitors won’t/);
  await expect(said(granny)).toHaveText([/^Visitor Tester <b>/, /^Owner Tester At the sea/]);
  await expect(said(granny).getByRole('button')).toHaveText(['Remove']);
  await expectAccessible(granny);
  await granny.goBack();
  await expect(button(granny, 'Comments 2')).toBeVisible();

  // A draft stays with its photo, and a long thread keeps its earlier pages as it grows.
  await field(page).fill('Half a thought');
  await button(page, 'Next').click();
  await expect(field(page)).toHaveValue('');
  await expect(said(page).last()).toBeInViewport();
  await button(page, 'Show earlier comments').click();
  await expect(said(page)).toHaveCount(32);
  await api.addComment(id, b, { text: 'No. 33' }, member.auth);
  await expect(said(page)).toHaveCount(33);
  await button(page, 'Remove').click();
  await page.getByRole('switch', { name: 'Also all other hearts and comments from Jun' }).check();
  await button(page, 'Remove').click();
  await expect(said(page)).toHaveText(['No comments yet.']);
  await button(page, 'Previous').click();
  await expect(field(page)).toHaveValue('Half a thought');

  // News leads to all of the comments, and each of those to its photo.
  await page.goto(`/albums/${id}?comments=1`);
  const all = page.getByRole('dialog', { name: 'All comments' });
  await expect(all.getByRole('listitem')).toHaveText([/At the sea/, /She found it/, /Lovely/]);
  await expectAccessible(page);
  await button(page, 'Open a.png').click();
  await expect(said(page)).toHaveCount(3);
  await page.keyboard.press('Escape');
  await expect(viewer(page, 'a.png')).toBeHidden();
  await expect(all).toBeVisible();

  // From the slideshow she gets to her comment, and takes it back.
  await granny.goto(`/s/${token}?view=${a}&play=1`);
  await expect(granny.getByRole('dialog', { name: 'Slideshow' })).toBeVisible();
  await granny.keyboard.press('Space');
  await button(granny, 'Comments 2').click();
  await button(granny, 'Remove').click();
  await granny.getByRole('dialog', { name: 'Remove this comment?' }).getByRole('button', { name: 'Remove' }).click();
  await expect(said(granny)).toHaveText([/At the sea/]);
});
