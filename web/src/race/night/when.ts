const two = (n: number) => String(n).padStart(2, '0');

/** A moment as a datetime-local field holds it. */
export function fieldValue(at: Date): string {
  const day = `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())}`;
  return `${day}T${two(at.getHours())}:${two(at.getMinutes())}`;
}

/** The next eight in the evening that leaves an hour to invite people. */
export function nextEvening(now: Date): Date {
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + (now.getHours() < 19 ? 0 : 1), 20);
}
