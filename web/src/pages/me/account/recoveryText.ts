/** A recovery code, with what its owner needs to know on finding it years later. */
export interface Sheet {
  code: string;
  name: string;
  origin: string;
  date: string;
}

export const warning =
  'Anyone who has this code can play as you, so keep it private. It works again and again, until you replace it.';

export const signInAddress = (origin: string) => `${origin}/me/account`;

/** The file that Save writes. */
export function sheetText({ code, name, origin, date }: Sheet): string {
  const lines = [
    `Fortyrace recovery code for ${name}:`,
    code,
    `Made on ${date}. To get your games back on any device, enter it at ${signInAddress(origin)}`,
    warning,
  ];
  return `${lines.join('\n\n')}\n`;
}

/** Picks the code out of a pasted file or link. Anything else is left for the server to read. */
export function codeIn(pasted: string): string {
  return /(?:[0-9A-Z]{5}-){5}[0-9A-Z]{5}/.exec(pasted)?.[0] ?? pasted;
}
