// The pages that neither a first game nor an invitation needs. They load as one file, because each file
// that loads apart also splits the code that it shares, and a first visit pays for every piece.
export { Daily } from './pages/daily/Daily';
export { DailyResult } from './pages/daily/DailyResult';
export { AccountPage } from './pages/me/account/AccountPage';
export { SignedOut } from './pages/me/account/SignedOut';
export { Me } from './pages/me/Me';
export { RacePage } from './pages/results/RacePage';
export { SoloWin } from './pages/solo/SoloWin';
