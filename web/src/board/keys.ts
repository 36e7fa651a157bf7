/**
 * The name of a pressed key, in lower case. Where the layout has no Latin letter on a letter key, as a Russian or Greek
 * one hasn't, the key goes by its position. A question mark stays one, wherever it is.
 */
export function keyOf({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  const position = /^Key([A-Z])$/.exec(code)?.[1];
  return (position && !/^[\p{Script=Latin}?]$/u.test(key) ? position : key).toLowerCase();
}
