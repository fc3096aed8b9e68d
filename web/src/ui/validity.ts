// Browsers word their own complaints in the browser's language, which need not be the app's.
import { formatNumber, formatWallClock } from '../i18n/format';
import { t } from './messages';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

function complaintOf(control: Control): string | undefined {
  const { validity, required, type, value } = control;
  const { min, max, minLength, maxLength } = control as HTMLInputElement;
  const bound = (limit: string) =>
    type === 'number' ? formatNumber(Number(limit), 6) : formatWallClock(limit.slice(0, 10), 'shortDay');

  if (validity.badInput) return t.invalid.other;
  if (validity.valueMissing || (required && type !== 'password' && !value.trim())) return t.invalid.missing;
  if (validity.typeMismatch && type === 'email') return t.invalid.email;
  if (validity.tooShort) return t.invalid.short(minLength);
  if (validity.tooLong) return t.invalid.long(maxLength);
  if (validity.rangeUnderflow) return type === 'number' ? t.invalid.low(bound(min)) : t.invalid.early(bound(min));
  if (validity.rangeOverflow) return type === 'number' ? t.invalid.high(bound(max)) : t.invalid.late(bound(max));
  if (!validity.valid) return t.invalid.other;
}

/** Says what is wrong with the first field that is outside its limits, and puts the focus there. */
export function checkFields(form: HTMLFormElement): string | undefined {
  for (const control of form.querySelectorAll<Control>('input, textarea, select')) {
    const complaint = control.willValidate && complaintOf(control);
    if (!complaint) continue;
    control.focus();
    const label = control.labels?.[0]?.textContent.trim() ?? control.ariaLabel;
    return label ? `${label}: ${complaint}` : complaint;
  }
}
