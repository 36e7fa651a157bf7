import { expect, test } from '@playwright/test';
import { keyOf } from './keys';

test('a letter key goes by its Latin letter, or else by its position', () => {
  for (const [layout, key, code, name] of [
    ['English', 'D', 'KeyD', 'd'],
    ['Russian', 'в', 'KeyD', 'd'],
    ['Greek', ';', 'KeyQ', 'q'],
    ['Arabic', 'لا', 'KeyB', 'b'],
    ['Korean', 'Process', 'KeyU', 'u'],
    ['German', 'z', 'KeyY', 'z'],
    ['Dvorak', 'e', 'KeyD', 'e'],
    ['Dvorak', 's', 'Semicolon', 's'],
    ['Turkish', 'ğ', 'KeyE', 'ğ'],
    ['French', '?', 'KeyM', '?'],
    ['any', 'ArrowLeft', 'ArrowLeft', 'arrowleft'],
  ] as const) {
    expect(keyOf({ key, code }), `${key} in ${layout}`).toBe(name);
  }
});
