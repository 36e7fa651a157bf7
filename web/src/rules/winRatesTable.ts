import { gameGroups } from './winRates';
import rates from './winRates.json' with { type: 'json' };

/** The text of docs/rules.md, with its table of win rates as the data has them. No page uses it. */
export function withWinRates(page: string): string {
  const { seeds, effort, deals, won } = rates;
  const rows = gameGroups().flatMap(([heading, games]) =>
    games.map(({ id, name }, i) => {
      const wins = won[id as keyof typeof won];
      return `| ${i === 0 ? heading.split(':')[0] : ''} | ${name} | ${wins} | ${Math.round((100 * wins) / deals)}% |\n`;
    }),
  );
  const head = `| group | game | won of seeds ${seeds}, at effort ${effort.toLocaleString('en')} | share |\n|---|---|--:|--:|\n`;
  return page.replace(/^\| group \| game \|.*\n(\|.*\n)+/m, head + rows.join(''));
}
