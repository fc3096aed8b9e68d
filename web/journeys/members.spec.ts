import type { Page } from '@playwright/test';
import * as api from '../src/api/generated';
import { test } from './people';
import { button, choose, expect, expectAccessible, expectTiles, phone } from './support/test';
import { User } from './support/user';

async function chooseForMember(page: Page, name: string, item: string) {
  await button(page, `Options for ${name}`).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function admit(albumId: string, owner: User, member: User) {
  await api.inviteMember(albumId, { email: member.email, role: 'contributor' }, owner.auth);
  await api.acceptAlbumInvitation(albumId, member.auth);
}

test('an invitation is answered at the album’s address, or twice, with no error', async ({
  page,
  user,
  elsewhere,
  serverUrl,
  watch,
}) => {
  const owner = await User.signUp((await elsewhere()).context(), serverUrl, 'Owner');
  const invite = async (title: string) => {
    const { id } = await api.createAlbum({ title }, owner.auth);
    await api.inviteMember(id, { email: user.email, role: 'viewer' }, owner.auth);
    return id;
  };
  const summer = await invite('Summer');
  await owner.seed([{ name: 'beach.png' }], summer);
  await page.goto(`/albums/${summer}`);
  await expect(page.getByRole('heading', { name: 'You are invited to this album' })).toBeVisible();
  await expect(page.getByText(`From Owner (${owner.email})`)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Accept').dblclick();
  await expectTiles(page, ['beach.png']);

  // Another device answers just before this one's request arrives.
  const winter = await invite('Winter');
  const spring = await invite('Spring');
  await page.route(/\/(accept|decline)$/, async (route) => {
    await route.fetch();
    await route.continue();
  });
  watch.allow(/404.*\/decline/);
  await page.goto(`/albums/${spring}`);
  await button(page, 'Decline').click();
  await expect(page).toHaveURL('/albums');
  await expect(page.getByRole('list', { name: 'Invitations' }).getByRole('listitem')).toHaveCount(1);
  await button(page, 'Accept').dblclick();
  await expect(page).toHaveURL(`/albums/${winter}`);
  await expect(page.getByText('doesn’t exist any more')).toBeHidden();
});

test('removing, handing over and leaving count what goes when they are asked', async ({
  page,
  user,
  elsewhere,
  serverUrl,
  watch,
}) => {
  const signUp = async (name: string) => User.signUp((await elsewhere(phone)).context(), serverUrl, name);
  const friend = await signUp('Friend');
  const heir = await signUp('Heir');
  const invitee = await signUp('Invitee');
  const { id } = await api.createAlbum({ title: 'Summer' }, user.auth);
  await api.createAlbum({ title: 'Inner', parentId: id }, user.auth);
  await user.seed([{ name: 'ours.png' }], id);
  await page.goto(`/albums/${id}`);
  await button(page, 'Share').click();
  await expect(page.getByText('Tester (you)')).toBeVisible();

  await admit(id, user, friend);
  await admit(id, user, heir);
  await expect(button(page, 'Options for Heir')).toBeVisible();
  await friend.seed([{ name: 'a.png' }, { name: 'b.png' }], id);
  await chooseForMember(page, 'Friend', 'Remove');
  await expect(page.getByRole('dialog', { name: 'Remove Friend?' })).toContainText('leaves the album: 2 items');
  await button(page, 'Remove').click();
  await expect(button(page, 'Options for Friend')).toBeHidden();

  // The invitee accepts just before the withdrawal arrives, which must not remove them unasked.
  await api.inviteMember(id, { email: friend.email, role: 'viewer' }, user.auth);
  await page.route(/\/members\/.*version=/, async (route) => {
    await api.acceptAlbumInvitation(id, friend.auth);
    await route.continue();
  });
  watch.allow(/409.*\/members/);
  await chooseForMember(page, 'Friend', 'Withdraw the invitation');
  await expect(page.getByText('Someone changed the members just now')).toBeVisible();
  await expect(page.getByRole('listitem').filter({ hasText: 'Friend' })).not.toContainText('Invited');

  // The menu is opened first, because the new link appears at once and moves its button.
  await button(page, 'Options for Heir').click();
  await api.createLink(id, { label: 'In-laws' }, user.auth);
  await page.getByRole('menuitem', { name: 'Make the owner' }).click();
  const question = page.getByRole('dialog', { name: 'Make Heir the owner?' });
  await expect(question.getByRole('listitem')).toHaveText([
    /1 item/,
    /1 album/,
    /1 link.*names that you gave are removed/,
  ]);
  await expectAccessible(page);
  await api.inviteMember(id, { email: invitee.email, role: 'viewer' }, user.auth);
  await button(page, 'Make the owner').click();
  await expect(question).toContainText('This withdraws 1 open invitation.');
  expect((await api.getAlbum(id, user.auth)).role).toBe('owner');
  watch.allow(/40[34].*\/api\/v1\/(albums|media)/); // what was being read as the album changed hands
  await question.getByRole('button', { name: 'Make the owner' }).press('Enter');
  await expect(page.getByRole('dialog', { name: 'People in “Summer”' })).toBeVisible();
  await expect(question).toBeHidden();

  await page.reload();
  await user.seed([{ name: 'more.png' }, { name: 'most.png' }], id);
  await choose(page, 'Leave the album');
  await expect(page.getByRole('dialog', { name: 'Leave “Summer”?' })).toContainText('leaves the album: 3 items');
  await button(page, 'Leave the album').click();
  await expect(page).toHaveURL('/albums');
});
