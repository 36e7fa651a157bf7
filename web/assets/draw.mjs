// Draws the PNG icons and the link preview from icon.svg: `node assets/draw.mjs "$(which chromium)"`.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';

const images = `${import.meta.dirname}/images`;
const icon = readFileSync(`${images}/icon.svg`, 'utf8');
const preview = `<div style="display:flex;align-items:center;height:630px;padding:0 50px;color:#fffdf7">
  <div style="width:440px;flex:none">${icon}</div>
  <div style="font:44px/1.25 Liberation Sans,Arial"><b style="font:bold 128px Liberation Serif,Georgia">Fortyrace</b>
  <br>One deal of solitaire.<br>Who gets home first?</div></div>`;

const browser = await chromium.launch({ executablePath: process.argv[2] });
for (const [name, width, height, html] of [
  ['icon-192', 192, 192, icon],
  ['icon-512', 512, 512, icon],
  ['preview', 1200, 630, preview],
]) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(`<body style="margin:0;background:#14533c">${html}`);
  await page.screenshot({ path: `${images}/${name}.png` });
}
await browser.close();
