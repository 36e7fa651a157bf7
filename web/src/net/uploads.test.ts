import { expect, test } from '@playwright/test';
import type { Upload } from '../protocol';
import { type Answer, fakeBrowser } from './fakeBrowser';
import { guest } from './guest';
import { newGameId, queueUpload, refusedUpload, sendUploads, uploadedCodes, waitingUploads } from './uploads';

const CODE = 'BCDFGHJKMN';
const accepted: Answer = [201, { code: CODE }];
const refusal = (status: number, message = 'No.'): Answer => [status, { error: { code: 'bad-request', message } }];
const finished = (endedAt = 1): Upload => ({ id: newGameId(), record: 'text', elapsedMs: 900, endedAt });

let me: string | undefined;
let named: string | undefined;
let answers: Answer[];
let sent: (Upload & { as?: string })[];
let restore: () => void;

test.beforeEach(() => {
  [me, answers, sent, guest.value] = ['ann', [], [], undefined];
  restore = fakeBrowser((route, body: Upload & { name?: string }) => {
    if (route === 'POST /api/players') [me, named] = ['newcomer', body.name];
    if (!me) return [401, { error: { code: 'unauthorized', message: 'Who?' } }];
    if (route !== 'POST /api/me/games') return [200, { id: me, name: me }];
    sent.push({ ...body, as: me });
    return answers.shift();
  });
});
test.afterEach(() => restore());

test('a game is stored at once, outlasts every failure that passes, and is then sent no more', async () => {
  const passing: Answer[] = [
    undefined,
    refusal(429),
    refusal(503),
    refusal(507),
    refusal(405),
    [200, '<h1>Welcome to our Wi-Fi</h1>'],
    [200, { code: 0 }],
    [400, '<h1>A proxy says no</h1>'],
    [413, '<h1>A proxy says no</h1>'],
  ];
  answers = [...passing, accepted];
  const game = finished();
  queueUpload(game);
  expect(localStorage.getItem(`fortyrace.upload.${game.id}`)).toContain('text');
  for (const _ of passing) {
    await sendUploads();
    expect(waitingUploads.value).toBe(1);
  }
  await sendUploads();
  queueUpload(game);
  await sendUploads();
  expect([uploadedCodes.value[game.id], waitingUploads.value, sent.length]).toEqual([CODE, 0, passing.length + 1]);
});

test('a refused game is told of and dropped, and holds up no later one', async () => {
  answers = [refusal(400, 'Move 3 is illegal.'), accepted];
  const [bad, good] = [finished(1), finished(2)];
  queueUpload(bad);
  queueUpload(good);
  await sendUploads();
  expect(refusedUpload.value).toEqual({ id: bad.id, reason: 'Move 3 is illegal.' });
  expect([uploadedCodes.value[good.id], waitingUploads.value]).toEqual([CODE, 0]);
});

test('a game whose answer was lost names the guest who may have it, and a forgotten guest is replaced', async () => {
  answers = [undefined, accepted];
  queueUpload(finished());
  await sendUploads();
  me = undefined;
  await sendUploads();
  expect(sent.at(-1)).toMatchObject({ as: 'newcomer', sentAs: ['ann', 'newcomer'] });
});

test('a game’s times are made what the server takes', async () => {
  answers = [accepted];
  queueUpload({ ...finished(), times: [-3, 10.4, 8, 950.6] });
  await sendUploads();
  expect(sent).toMatchObject([{ times: [0, 10, 10, 951], elapsedMs: 951 }]);
  expect(sent[0]?.id).toMatch(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
});

test('a newcomer’s first game goes to a guest of the name that they typed, even in another tab', async () => {
  [me, answers] = [undefined, [accepted]];
  localStorage.setItem('fortyrace.newcomerName', '"Cy"');
  queueUpload(finished());
  await sendUploads();
  expect(named).toBe('Cy');
  expect(sent).toMatchObject([{ as: 'newcomer' }]);
});
