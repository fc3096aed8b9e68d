import { expect, test } from 'vitest';
import { Draft } from './draft.svelte';

const stored = () => ({ title: 'Trip', description: 'Spring' });

test('only what changed is sent, and nothing if nothing did', async () => {
  const draft = new Draft(stored);
  const sent: object[] = [];
  const send = async (changes: object) => sent.push(changes);
  draft.fields.description = 'Autumn';
  draft.fields.description = 'Spring';
  await draft.save(send);
  draft.fields.title = 'Kyoto';
  await draft.save(send);
  expect(sent).toEqual([{ title: 'Kyoto' }]);
  expect([draft.dirty, draft.fields.title]).toEqual([false, 'Kyoto']);
});

test('a save that fails leaves the change to be sent again', async () => {
  const draft = new Draft(stored);
  draft.fields.title = 'Kyoto';
  await expect(draft.save(() => Promise.reject(new Error('cut')))).rejects.toThrow('cut');
  expect(draft.changes).toEqual({ title: 'Kyoto' });
});

test('what is typed during a save is kept, even if it is the old value', async () => {
  const draft = new Draft(stored);
  draft.fields.title = 'Kyoto';
  await draft.save(async () => (draft.fields.title = 'Trip'));
  expect(draft.changes).toEqual({ title: 'Trip' });
});
