export function Strategy() {
  return null;
}
