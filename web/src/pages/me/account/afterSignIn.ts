/** Where signing in leads: back to the room or the daily that sent the player, or else to their games. */
export function pageAfterSignIn({ searchParams }: URL): string {
  const back = searchParams.get('back') ?? '';
  return /^\/([rc]\/|daily\b)/.test(back) ? back : '/me';
}
