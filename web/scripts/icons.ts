// Draws the PNG icons and the link preview from assets/images/icon.svg: `npm run icons`.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { test } from '@playwright/test';

const image = (name: string) => fileURLToPath(new URL(`../assets/images/${name}`, import.meta.url));
const icon = readFileSync(image('icon.svg'), 'utf8');
const preview = `<div style="display:flex;align-items:center;height:630px;padding:0 50px;color:#fffdf7">
  <div style="width:440px;flex:none">${icon}</div>
  <div style="font:44px/1.25 Liberation Sans,Arial"><b style="font:bold 128px Liberation Serif,Georgia">Fortyrace</b>
  <br>One deal of solitaire.<br>Who gets home first?</div></div>`;

for (const [name, width, height, html] of [
  ['icon-192.png', 192, 192, icon],
  ['icon-512.png', 512, 512, icon],
  ['preview.png', 1200, 630, preview],
] as const) {
  test(name, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await page.setContent(`<body style="margin:0;background:#14533c">${html}`);
    await page.screenshot({ path: image(name) });
  });
}
