export const languages = { en: 'English', ko: '한국어' };
export type Language = keyof typeof languages;

const isLanguage = (code: string): code is Language => code in languages;

function preferredLanguage(): Language {
  const wishes = [localStorage.getItem('language') ?? '', ...navigator.languages];
  return wishes.map((tag) => tag.slice(0, 2)).find(isLanguage) ?? 'en';
}

let current = $state(preferredLanguage());
const translators: (() => Promise<void>)[] = [];
let translated: Promise<unknown> = Promise.resolve();

/** The language of the app. */
export const language = () => current;

/** The language that a switch offers. */
export const otherLanguage = (): Language => (current === 'en' ? 'ko' : 'en');

/** The language with the browser's region, which decides how dates and numbers are written. */
export const locale = () =>
  navigator.languages.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && tag.startsWith(current)) ?? current;

/** Changes every catalogue that is loaded, and remembers the choice on this device. */
export async function setLanguage(choice: Language) {
  localStorage.setItem('language', choice);
  current = choice;
  await Promise.all(translators.map((translate) => translate()));
}

/** One feature's messages. English comes with the feature's code, and Korean is fetched for those who read it. */
export function catalogue<Messages extends object>(
  en: Messages,
  ko: () => Promise<{ default: NoInfer<Messages> }>,
): Readonly<Messages> {
  const messages = $state({ ...en });
  async function translate() {
    const korean = current === 'ko' ? await ko().catch(() => undefined) : undefined;
    Object.assign(messages, current === 'ko' ? korean?.default : en);
  }
  translators.push(translate);
  translated = Promise.all([translated, translate()]);
  return messages;
}

/** Some of the app's code didn't arrive. Only a reload helps: browsers remember that, and a release renames it all. */
export class NotLoaded extends Error {}

/** Waits for code that loads on demand and for its messages, so that English never flashes by. */
export async function withMessages<Module>(loading: Promise<Module> | Module): Promise<Module> {
  try {
    const module = await loading;
    await translated;
    return module;
  } catch (cause) {
    throw new NotLoaded('A part of the app did not load.', { cause });
  }
}
