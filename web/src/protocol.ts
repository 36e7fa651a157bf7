// Code generated from engine and server/protocol by "go run ./web/bundle". DO NOT EDIT.

/** Card is a playing card, written as rank and suit: "TD". The zero Card is no card, written "". */
export type Card =
  | string;

/** Layout is the cards as dealt, the face-down ones included. */
export interface Layout {
  /** each column from bottom to top */
  tableau: Card[][];
  /** first drawn first */
  stock: Card[];
}

/** Board is what a player sees of a position. An empty pile is empty, never nil. */
export interface Board {
  /** each column from bottom to top */
  tableau: Card[][];
  /** the top card of each, or no card */
  foundations: Card[];
  /** from oldest to top */
  waste: Card[];
  /** how many cards are face down */
  stock: number;
  pass: number;
}

/** Build says which cards of the next rank down a column takes. */
export type Build =
  | 'suit'
  | 'alternate'
  | 'any';

/** Rules is everything in which the games of the family differ. */
export interface Rules {
  decks: number;
  columns: number;
  rows: number;
  /** times through the stock */
  passes: number;
  build: Build;
  /** whether a card may return from a foundation to a column */
  takeback: boolean;
}

/** Variant is a set of rules with a name. */
export interface Variant {
  id: string;
  name: string;
  rules: Rules;
}

/** Variants are the named variants, the default first. */
export const Variants: [Variant, ...Variant[]] = [
  {"id":"forty-and-eight","name":"Forty and Eight","rules":{"decks":2,"columns":8,"rows":5,"passes":2,"build":"suit","takeback":false}},
  {"id":"forty-and-eight-one-pass","name":"Forty and Eight (one pass)","rules":{"decks":2,"columns":8,"rows":5,"passes":1,"build":"suit","takeback":false}},
  {"id":"lower-48","name":"Lower 48","rules":{"decks":2,"columns":8,"rows":5,"passes":2,"build":"alternate","takeback":true}},
  {"id":"forty-thieves","name":"Forty Thieves","rules":{"decks":2,"columns":10,"rows":4,"passes":1,"build":"suit","takeback":false}},
  {"id":"forty-thieves-3","name":"Forty Thieves (three decks)","rules":{"decks":3,"columns":12,"rows":4,"passes":1,"build":"suit","takeback":false}},
  {"id":"forty-thieves-4","name":"Forty Thieves (four decks)","rules":{"decks":4,"columns":14,"rows":6,"passes":1,"build":"suit","takeback":false}},
  {"id":"forty-nine","name":"Forty-Nine","rules":{"decks":2,"columns":7,"rows":7,"passes":1,"build":"any","takeback":false}},
  {"id":"limited","name":"Limited","rules":{"decks":2,"columns":12,"rows":3,"passes":1,"build":"suit","takeback":false}},
  {"id":"busy-aces","name":"Busy Aces","rules":{"decks":2,"columns":12,"rows":1,"passes":1,"build":"suit","takeback":false}},
  {"id":"streets","name":"Streets","rules":{"decks":2,"columns":10,"rows":4,"passes":1,"build":"alternate","takeback":false}},
  {"id":"maria","name":"Maria","rules":{"decks":2,"columns":9,"rows":4,"passes":1,"build":"alternate","takeback":false}},
  {"id":"diplomat","name":"Diplomat","rules":{"decks":2,"columns":8,"rows":4,"passes":1,"build":"any","takeback":false}},
  {"id":"napoleons-exile","name":"Napoleon's Exile","rules":{"decks":2,"columns":10,"rows":4,"passes":1,"build":"any","takeback":false}},
  {"id":"sixty-thieves","name":"Sixty Thieves","rules":{"decks":3,"columns":12,"rows":5,"passes":1,"build":"suit","takeback":false}},
  {"id":"eighty-thieves","name":"Eighty Thieves","rules":{"decks":4,"columns":10,"rows":8,"passes":1,"build":"suit","takeback":false}},
];

/** RuleRanges has the least and the most of each number in the rules. */
export const RuleRanges = { decks: [1, 4], columns: [4, 16], rows: [1, 10], passes: [1, 9] } as const;
/** MaxSeed is the largest seed. */
export const MaxSeed = 18446744073709551615n;
/** DeckCards is the number of cards in one deck. */
export const DeckCards = 52;

/** MaxSeats is the most players that a race can have. */
export const MaxSeats = 100;
/** MaxHintsEach is the largest limit on a player's hints. */
export const MaxHintsEach = 1000;
/** MaxChat is the most code points in a line of chat. */
export const MaxChat = 500;
/** MaxChallengeDeals is the most deals in a challenge. */
export const MaxChallengeDeals = 20;
/** MaxDaysToClose is how far off a challenge's closing time can be set. */
export const MaxDaysToClose = 90;
/** MaxChallengeDays is how long a challenge can be open, however it is extended. */
export const MaxChallengeDays = 180;
/** MaxOpenChallenges is how many of the challenges that one player made can be open at once. */
export const MaxOpenChallenges = 20;
/** MaxHeldByFollowed is the longest HeldBy that is kept up to date. A longer one may name racers who have drawn since. */
export const MaxHeldByFollowed = 24;
export const Version = 1;
export const CloseComeBack = 1012;
/** CloseReplaced means that a newer connection has the seat. */
export const CloseReplaced = 4001;
/** CloseLeft means that the player left the room or was removed from it. */
export const CloseLeft = 4002;
/** CloseRefused follows an Error that says why. */
export const CloseRefused = 4003;
export const MaxNightRounds = 20;
/** MaxNightDays is how far ahead a night may start. */
export const MaxNightDays = 90;

/** Account is the caller's ways of signing in, and where they are signed in: GET /api/me/account. */
export interface Account {
  /** RecoveryMadeAt is absent if they have no recovery code. */
  recoveryMadeAt?: number;
  passkeys: Passkey[];
  /** Devices has the caller's own first, and then the others from the latest used. */
  devices: Device[];
}

/** Device is a browser or a program that holds one of a guest's tokens. */
export interface Device {
  id: string;
  /** Label is like "Safari on iPhone". It is absent if the device didn't say what it is. */
  label?: string;
  /** SignedInAt and UsedAt are absent if they were before such times were kept. UsedAt may be an hour behind. */
  signedInAt?: number;
  usedAt?: number;
  /** Current marks the caller's own. */
  current?: boolean;
}

/** Recovery is a code that signs a guest in for as long as it isn't replaced. POST /api/me/recovery
 * issues it, and POST /api/recoveries takes it and returns the Guest. */
export interface Recovery {
  code: string;
}

/** Passkey is one of a guest's WebAuthn credentials. */
export interface Passkey {
  id: string;
  /** Label is that of the device on which it was made. */
  label?: string;
  /** Site is the host name at which it works. */
  site: string;
  madeAt: number;
  usedAt?: number;
}

/** PasskeyChallenge is what an authenticator is to sign, once: POST /api/passkeys/challenges for signing in, and
 * POST /api/me/passkeys/challenges for a new passkey. Bytes here and in the answers are in base64url. */
export interface PasskeyChallenge {
  challenge: string;
  /** Site is the relying party's id. */
  site: string;
  timeoutMs: number;
  /** The rest is only for a new passkey: the user's handle, the COSE algorithms, and the credentials that they have already. */
  user?: string;
  algorithms?: number[];
  exclude?: string[];
}

/** NewPasskey is the body of POST /api/me/passkeys: what navigator.credentials.create gave. */
export interface NewPasskey {
  credential: string;
  clientData: string;
  attestation: string;
}

/** PasskeyProof is the body of POST /api/passkeys/sign-ins: what navigator.credentials.get gave. */
export interface PasskeyProof {
  credential: string;
  clientData: string;
  authenticatorData: string;
  signature: string;
  user: string;
}

/** Admission says whether the caller would get a seat in a room just now: GET /api/rooms/{code}/admission. */
export interface Admission {
  /** Refusal is what the room's socket would answer. It is absent if they would be seated. */
  refusal?: Error;
}

/** Wait is the sender's choice to go on waiting for people, in place of the bots that their quick match asked for. */
export interface Wait {
}

/** BotMark is what a bot reached on a daily deal, at its usual pace and within the time limit. Home and ElapsedMs are as in a Standing. */
export interface BotMark {
  bot: Difficulty;
  home: number;
  elapsedMs: number;
}

/** NewChallenge is the body of POST /api/challenges. */
export interface NewChallenge {
  name: string;
  deals: number;
  /** ClosesAt is the time from which no attempt can begin. */
  closesAt: number;
  variant?: string;
  /** Best is how many of a player's deals count. It is all of them unless it is set. */
  best?: number;
  /** Group is the id of a group that the caller organises. With MembersOnly, nobody else can play. */
  group?: string;
  membersOnly?: boolean;
}

/** Closing is the body of PATCH /api/challenges/{id}. It has a later closing time, or else Now to close at once. */
export interface Closing {
  closesAt?: number;
  now?: boolean;
}

/** Challenge is some sealed deals and their table: GET /api/challenges/{id}?offset=&limit=. */
export interface Challenge {
  id: string;
  name: string;
  maker: Named;
  variant: string;
  variantName: string;
  /** Goal is the number of cards in a deal. */
  goal: number;
  deals: number;
  best: number;
  /** Now is the server's time. From ClosesAt on, no attempt can begin. */
  now: number;
  opensAt: number;
  closesAt: number;
  /** Over says that it has closed and its last attempt has ended. The table is then final, and the deals are open. */
  over?: boolean;
  /** Group is shown only to its members. */
  group?: string;
  membersOnly?: boolean;
  /** Rounds are the deals, in order. */
  rounds: ChallengeRound[];
  /** Table is one page of the Entrants, best first. */
  entrants: number;
  table: ChallengeRow[];
  /** The rest is the caller's. You is their row, wherever it is. */
  you?: ChallengeRow;
  /** Manages says that they may extend it, close it and remove entries. */
  manages?: boolean;
  /** Refusal says why they can't begin an attempt, where that isn't because it has closed. */
  refusal?: Error;
}

/** ChallengeRound is one of a challenge's deals. */
export interface ChallengeRound {
  deal: number;
  /** Played counts the attempts that have ended. */
  played: number;
  /** Commitment and Difficulty are absent until the deal has been prepared. */
  commitment?: string;
  difficulty?: Difficulty;
  /** Seed and Salt are present once the challenge is over. */
  seed?: string;
  salt?: string;
  /** Attempt is the caller's, once they have begun it. */
  attempt?: ChallengeAttempt;
}

/** ChallengeAttempt is a player's one go at a deal. Home and ElapsedMs are as in a Standing, once it has ended. */
export interface ChallengeAttempt {
  /** Code is its room's, while that lasts. */
  code?: string;
  running?: boolean;
  home: number;
  elapsedMs: number;
}

/** ChallengeRow is a player in a challenge's table. Level rows share a Place. */
export interface ChallengeRow extends Named {
  place: number;
  played: number;
  /** Points are the sum of the best deals', to two decimals. */
  points: number;
  /** Results are for the deals that they played, in order. */
  results: DealResult[];
}

/** DealResult is how a player did at one deal. Points are the share of the others that they beat, out of 100. */
export interface DealResult {
  deal: number;
  home: number;
  elapsedMs: number;
  points: number;
  /** Dropped marks a deal that isn't among the player's best, and adds nothing. */
  dropped?: boolean;
}

/** ChallengePart says which deal of which challenge a game is at. */
export interface ChallengePart {
  id: string;
  deal: number;
}

/** OwnChallenge is a challenge that a player has made or begun. */
export interface OwnChallenge extends Listing {
  made?: boolean;
  /** Begun counts the deals that they have begun. */
  begun: number;
  /** Removed says that their entry was. */
  removed?: boolean;
  /** Running is the code of an attempt of theirs that hasn't ended. */
  running?: string;
}

/** OwnChallenges are the caller's latest challenges, newest first: GET /api/challenges. */
export interface OwnChallenges {
  challenges: OwnChallenge[];
}

/** Command is a message from a client. */
export type Command =
  | ({ type: 'wait' } & Wait)
  | ({ type: 'start' } & Start)
  | ({ type: 'move' } & Move)
  | ({ type: 'resign' } & Resign)
  | ({ type: 'watch' } & Watch)
  | ({ type: 'ready' } & Ready)
  | ({ type: 'configure' } & Configure)
  | ({ type: 'sit' } & Sit)
  | ({ type: 'leave' } & Leave)
  | ({ type: 'remove' } & Remove)
  | ({ type: 'hand-over' } & HandOver)
  | ({ type: 'add-bot' } & AddBot)
  | ({ type: 'add-time' } & AddTime)
  | ({ type: 'end' } & End)
  | ({ type: 'rematch' } & Rematch)
  | ({ type: 'rename' } & Rename)
  | ({ type: 'say' } & Say)
  | ({ type: 'react' } & React)
  | ({ type: 'ping' } & Ping)
  | ({ type: 'reschedule' } & Reschedule)
  | ({ type: 'handicap' } & Handicap)
  | ({ type: 'even-out' } & EvenOut);

/** Start begins the countdown. Host only. */
export interface Start {
}

/** Move plays moves in order, all or none. Seq counts the sender's accepted
 * Move messages in this race, from 1. */
export interface Move {
  seq: number;
  moves: string[];
  race?: number;
}

/** Resign ends the sender's race, keeping the cards that are home. */
export interface Resign {
}

/** Watch follows one player's board, or all boards, or with neither, none.
 * It is for spectators, and for players who are done or sit the race out. */
export interface Watch {
  player?: string;
  all?: boolean;
}

/** Ready sets the sender's mark in the lobby. After a rematch, the race starts
 * by itself once every player who is online is ready. */
export interface Ready {
  ready: boolean;
}

/** Configure changes the room. Host only. Once the countdown has begun only
 * Locked and SpectatorChat can change, and in solo play the rules other than
 * decks and layout, if the moves so far stay legal. */
export interface Configure extends Choices {
}

/** Sit switches the sender between playing and watching, from the next race on. */
export interface Sit {
  watching: boolean;
}

/** Leave gives up the sender's place in the room, resigning a running race. */
export interface Leave {
}

/** Remove sends a player or bot out of the room for good. Host only. */
export interface Remove {
  player: string;
}

/** HandOver makes another player the host. Host only. From a stand-in, it lasts until the room's own host returns. */
export interface HandOver {
  player: string;
}

/** AddBot seats a bot in the lobby. Host only. */
export interface AddBot {
  strength: Difficulty;
}

/** AddTime extends a friendly race. Host only. */
export interface AddTime {
  seconds: number;
}

/** End finishes a friendly race now. Host only. */
export interface End {
  /** Night ends a match night instead, before a round or in a break, with the rounds that it has had. */
  night?: boolean;
}

/** Reschedule moves a match night that hasn't begun. Host only. */
export interface Reschedule {
  startsAt: number;
}

/** Rematch opens the next race's lobby, unless someone else just did, and marks
 * the sender ready in it. The first one decides whether the deal is the same. */
export interface Rematch {
  sameDeal?: boolean;
  /** Lobby leaves the sender unready, so that the lobby stays open even if they have only bots for rivals. */
  lobby?: boolean;
}

/** Rename changes the sender's name, here and in rooms that they join later. */
export interface Rename {
  name: string;
}

/** Say is a line of chat, in a private room. */
export interface Say {
  text: string;
}

/** React shows one of Server.Reactions to the room. */
export interface React {
  emoji: string;
}

/** Ping asks for a Pong, for clients that cannot send WebSocket pings. */
export interface Ping {
}

/** Daily is one day of one variant: GET /api/daily?variant=&date=&offset=&limit=.
 * Dates are UTC, as 2026-01-31. */
export interface Daily {
  date: string;
  variant: string;
  variantName: string;
  rules: Rules;
  /** Goal is the number of cards in the deal. */
  goal: number;
  /** First and Today are the ends of the archive. Now is the server's time, and NextAt is when Today ends. */
  first: string;
  today: string;
  now: number;
  nextAt: number;
  /** Commitment and Difficulty are absent while the deal is being prepared. */
  commitment?: string;
  difficulty?: Difficulty;
  /** Seed, Salt and a winning Line are present from ClosesAt on. */
  closesAt: number;
  seed?: string;
  salt?: string;
  line?: string[];
  /** Leaderboard is one page of the day's Entries. */
  entries: number;
  leaderboard: DailyEntry[];
  histogram: DailyBar[];
  /** BotMarks are marks to beat, weakest bot first, and never entries. They are absent until they have been worked out. */
  botMarks?: BotMark[];
  /** The rest is the caller's. Neighbours are the places around You, and include it. */
  attempt?: DailyAttempt;
  you?: DailyEntry;
  neighbours?: DailyEntry[];
  /** Practice and CarriedOn are rooms' codes: the caller's latest practice, and the latest
   * game that carries on from their attempt. Each is absent once its game is over. */
  practice?: string;
  carriedOn?: string;
}

/** DailyEntry is an attempt that has ended. Home and ElapsedMs are as in a Standing. */
export interface DailyEntry {
  place: number;
  player: string;
  name: string;
  home: number;
  elapsedMs: number;
  /** Label is Name, numbered where two in the same answer are alike: "Sam (2)". */
  label: string;
  /** Program is as in a Player. */
  program?: boolean;
}

/** Named is a player in a list. Label and Program are as in a DailyEntry. */
export interface Named {
  player: string;
  name: string;
  label: string;
  program?: boolean;
}

/** DailyBar counts the entries with From to To cards home. The last bar is the clears. */
export interface DailyBar {
  from: number;
  to: number;
  count: number;
}

/** DailyAttempt is the room of a ranked attempt. On today's Daily, Date is
 * yesterday's while an attempt runs past midnight. */
export interface DailyAttempt {
  code: string;
  date: string;
  running: boolean;
  /** Struck means that the operator took it off the leaderboard. */
  struck?: boolean;
}

/** DayChoice is the body of POST /api/daily/practice. The defaults are Forty and Eight, and today. */
export interface DayChoice {
  variant?: string;
  date?: string;
}

/** Calendar is the caller's month: GET /api/daily/calendar?variant=&month=. */
export interface Calendar {
  month: string;
  /** Streak counts the days in a row, up to today or yesterday, with a ranked attempt at any variant. */
  streak: number;
  bestStreak: number;
  daysPlayed: number;
  /** Days are those of the month with an attempt. */
  days: CalendarDay[];
}

/** CalendarDay has a Place if there is an entry for the variant that was asked for. */
export interface CalendarDay {
  date: string;
  place?: number;
  home: number;
  elapsedMs: number;
}

/** Group is a circle of friends with tables of its own. Until its link is replaced, its ID is the
 * secret that lets anyone see it and join. POST /api/daily/groups takes a Naming. */
export interface Group {
  id: string;
  name: string;
  size: number;
  /** Founder is the member of longest standing, who may remove others. */
  founder: string;
}

/** GroupList holds the caller's groups: GET /api/daily/groups. */
export interface GroupList {
  groups: Group[];
}

/** GroupTables are a group's results: GET /api/daily/groups/{id}?variant=&date=. */
export interface GroupTables extends Group {
  date: string;
  variant: string;
  goal: number;
  /** Day has the members with an entry, placed within the group. */
  day: DailyEntry[];
  /** Week has every member, for the seven days from Monday. */
  monday: string;
  week: WeekTotal[];
  /** Removed are those who can't join until an organiser lets them. An organiser is told of all, and anyone else only of themselves. */
  removed?: Named[];
}

/** WeekTotal adds up a member's entries, and ranks as they do. */
export interface WeekTotal extends DailyEntry {
  days: number;
  clears: number;
}

/** Strike is the body of POST /api/operator/strikes. It strikes a player's Entry, their Name, or both. */
export interface Strike {
  player: string;
  entry?: DayChoice;
  name?: boolean;
}

/** Struck says what a Strike did. */
export interface Struck {
  message: string;
}

/** Error is a refusal: an Event on a socket, and the inside of a Failure over HTTP.
 * Its Message is written for a player to read. */
export interface Error {
  code: Code;
  message: string;
}

/** Failure is the body of every HTTP response that is not a success. */
export interface Failure {
  error: Error;
  /** SignedOut is set if the caller's guest exists, but their token has been signed out. */
  signedOut?: boolean;
  /** Deleted is set if the token was of a player who has been deleted. A client should then drop what it keeps of them. */
  deleted?: boolean;
}

/** Code names a kind of refusal. Later versions may add more. */
export type Code =
  | 'illegal-move'
  | 'out-of-order'
  | 'not-racing'
  | 'undo-not-allowed'
  | 'rate-limited'
  | 'bad-request'
  | 'too-large'
  | 'unauthorized'
  | 'forbidden'
  | 'not-found'
  | 'not-host'
  | 'wrong-phase'
  | 'room-full'
  | 'room-locked'
  | 'room-damaged'
  | 'sealed'
  | 'unavailable'
  | 'store-full';

/** Listing is a challenge or a match night, as a list shows it. */
export interface Listing {
  kind: EventKind;
  /** ID is a challenge's id, or a night's watch code. */
  id: string;
  name: string;
  variantName: string;
  /** Rounds counts a challenge's deals, or a night's rounds. */
  rounds: number;
  /** OpensAt is when a challenge was made, or when a night starts. */
  opensAt: number;
  /** ClosesAt is when a challenge takes no more attempts. A night has one once it is over. */
  closesAt?: number;
  /** Over says that the table is final. */
  over?: boolean;
  membersOnly?: boolean;
  /** Repeats is the id of the challenge that this one runs again. */
  repeats?: string;
  /** Entrants counts the rows of the table. */
  entrants: number;
  /** Winners share first place, once it is over. Beyond ten, the rest are left out. */
  winners?: Named[];
}

/** EventKind says what an Event is. Later versions may add more. */
export type EventKind =
  | 'challenge'
  | 'night';

/** Event is a message from the server. */
export type Event =
  | ({ type: 'welcome' } & Welcome)
  | ({ type: 'room' } & RoomChanged)
  | ({ type: 'deal' } & Deal)
  | ({ type: 'ack' } & Ack)
  | ({ type: 'reject' } & Reject)
  | ({ type: 'progress' } & Progress)
  | ({ type: 'board' } & Watched)
  | ({ type: 'audience' } & Audience)
  | ({ type: 'chat' } & Chat)
  | ({ type: 'reaction' } & Reaction)
  | ({ type: 'pong' } & Pong)
  | ({ type: 'error' } & Error);

/** Welcome is the first message on every socket. */
export interface Welcome {
  protocol: number;
  /** You is the player's id; it is empty for a spectator without a token. */
  you: string;
  room: Room;
  /** Now is the server's clock, in Unix milliseconds. */
  now: number;
  /** Build changes whenever the pages do. */
  build: string;
  /** Chat holds the latest lines that this server heard. */
  chat?: Chat[];
  /** Removed tells a spectator that the host removed them from the room, so they can neither talk nor take a seat. */
  removed?: boolean;
  /** The rest is for a player in a running race: the last accepted seq, the
   * board now, the board as dealt, and every accepted message since. */
  seq?: number;
  board?: Board;
  dealt?: Board;
  history?: Turn[];
  /** HeadStart is as in a Deal. With one, Dealt is the board after it. */
  headStart?: HeadStart;
}

/** Turn is one accepted Move message, with a card for each draw in it. */
export interface Turn {
  moves: string[];
  drawn: Card[];
}

/** RoomChanged tells of new membership, settings, outcomes or phase. */
export interface RoomChanged {
  room: Room;
}

/** Deal opens a player's race. It follows the RoomChanged that says "racing".
 * With a head start, Board is the board after it, and the first Move is still number 1. */
export interface Deal {
  board: Board;
  headStart?: HeadStart;
}

/** Ack says that the store has a Move. Progress may ride on it. */
export interface Ack {
  seq: number;
  drawn?: Card[];
  players?: Count[];
}

/** Reject says that nothing of a Move was applied. Next is the seq expected. */
export interface Reject {
  seq: number;
  next: number;
  code: Code;
  message: string;
  board?: Board;
}

/** Progress lists the players whose count or place changed. */
export interface Progress {
  players: Count[];
}

/** Count is a player's cards home now, and the most ever. Place and BestMs are as in a Player. */
export interface Count {
  id: string;
  home: number;
  best: number;
  place?: number;
  bestMs?: number;
}

/** Watched is a followed board, whole. Held means that it stands at its last
 * position before a card that some racer still playing has not drawn. */
export interface Watched {
  player: string;
  board: Board;
  held?: boolean;
  /** HeldBy has the ids of the racers who haven't drawn a held board's next card, in joining order. */
  heldBy?: string[];
}

/** Audience tells of a new number of spectators. */
export interface Audience {
  spectators: number;
}

/** Chat is a line of plain text. */
export interface Chat {
  from: Speaker;
  text: string;
  at: number;
}

/** Reaction is an emoji that someone showed. */
export interface Reaction {
  from: Speaker;
  emoji: string;
}

/** Speaker is who chatted or reacted. A spectator without a token has no ID. */
export interface Speaker {
  id: string;
  name: string;
  spectator?: boolean;
  program?: boolean;
}

/** Pong answers a Ping with the server's clock, in Unix milliseconds. */
export interface Pong {
  now: number;
}

/** Export is everything that the server keeps about a player: GET /api/me/export. */
export interface Export {
  exportedAt: number;
  player: ExportedPlayer;
  groups: Group[];
  seasons: ExportedSeason[];
  statistics: Statistics;
  slips?: Slip[];
  nights: ExportedNight[];
  /** Days are the dates of their daily streaks, the earliest first. */
  days: ExportedDay[];
  /** Challenges are those that they made or began, the earliest first. */
  challenges: ExportedChallenge[];
  /** Games are newest first. Any of which the first release kept only a score come last, with no code. */
  games: ExportedGame[];
  appearances: Appearance[];
}

/** ExportedPlayer is a guest's own record, without the hashes of their tokens and codes. One who has expired has only an id. */
export interface ExportedPlayer {
  id: string;
  name?: string;
  namedAt?: number;
  /** NameLockedUntil is set once the operator has struck a name of theirs. */
  nameLockedUntil?: number;
  /** Aliases are the ids of the guests that were merged into this one. */
  aliases?: string[];
  account?: Account;
}

/** ExportedChallenge is a player's part in a challenge. */
export interface ExportedChallenge extends OwnChallenge {
  results: ExportedResult[];
}

/** ExportedResult is what counts for a player at one of a challenge's deals. */
export interface ExportedResult {
  deal: number;
  home: number;
  elapsedMs: number;
}

/** ExportedDay is a date on which a player began a daily attempt. */
export interface ExportedDay {
  date: string;
  entries: ExportedEntry[];
}

/** ExportedEntry is what an attempt scored. */
export interface ExportedEntry {
  variant: string;
  home: number;
  elapsedMs: number;
  struck?: boolean;
}

/** ExportedGame is a line of a player's games, with their part of its result unless that has expired. */
export interface ExportedGame extends Game {
  /** Result has the name that they played under. */
  result?: Standing;
  /** Sealed is set while the deal is secret, and the game then has no seed, record or times. A daily deal has SealedUntil too. */
  sealed?: boolean;
  sealedUntil?: number;
  seed?: string;
  record?: string;
  /** Times has the milliseconds from the deal to each move of the record. */
  times?: number[];
  /** Damaged marks a game that the store can no longer read. */
  damaged?: boolean;
}

/** Appearance is a race that names a player who didn't race in it. */
export interface Appearance {
  /** Code is the room's watch code. A ghost's appearance has no code or race, as that game is someone else's. */
  code?: string;
  race?: number;
  endedAt: number;
  name: string;
  /** Ghost means that someone played against a game of theirs. Otherwise they were in the room. */
  ghost?: boolean;
}

/** Deleted answers DELETE /api/me. */
export interface Deleted {
  id: string;
}

/** Keeping is how long this server keeps things, in seconds: GET /api/keeping. */
export interface Keeping {
  /** GuestSeconds counts from the last visit of a guest who has no recovery code or passkey. */
  guestSeconds: number;
  /** RoomSeconds counts from a room's last change, and LogSeconds from when a finished race was saved. */
  roomSeconds: number;
  logSeconds: number;
  /** ResultSeconds is absent if results are kept for good. */
  resultSeconds?: number;
}

/** Club is a group's page: GET /api/groups/{id}?invite=. */
export interface Club extends Group {
  now: number;
  /** Invitation is what a link needs as ?invite=, once the group's first link has been replaced. Only members are told it. */
  invitation?: string;
  /** Members are in joining order. Removed is as in GroupTables. */
  members: GroupMember[];
  removed?: Named[];
  /** Unfinished are the events that are open or coming, soonest first. */
  unfinished: Listing[];
  /** Again is the id of the latest challenge in Past, until it has been run again. */
  again?: string;
  past: EventPage;
  seasons: SeasonPage;
}

/** GroupMember is a member of a group. The founder is always an Organiser. */
export interface GroupMember extends Named {
  organiser?: boolean;
}

/** EventPage has a group's finished events, the latest first: GET /api/groups/{id}/events?before=. */
export interface EventPage {
  events: Listing[];
  /** Next is the following page's before. */
  next?: number;
}

/** SeasonPage has a group's seasons, the latest to end first: GET /api/groups/{id}/seasons?before=. */
export interface SeasonPage {
  seasons: Season[];
  next?: number;
}

/** SeasonTerms is the body of POST /api/groups/{id}/seasons. PATCH /api/seasons/{id} takes the fields that change. */
export interface SeasonTerms {
  name?: string;
  /** From and To are its first and last days in TimeZone, which is an IANA name, and UTC unless given. */
  from?: string;
  to?: string;
  timeZone?: string;
  /** Best is how many of each member's events count. With 0, all do. */
  best?: number;
}

/** Season gathers a group's challenges that close, and its nights that start, between StartsAt and EndsAt. */
export interface Season {
  id: string;
  name: string;
  from: string;
  to: string;
  timeZone: string;
  best: number;
  startsAt: number;
  endsAt: number;
  /** Finished says that its table will never change. Champions share its first place. */
  finished?: boolean;
  champions?: Named[];
}

/** SeasonTable is a season with its table: GET /api/seasons/{id}?invite=. */
export interface SeasonTable extends Season {
  /** Group is there for a caller who is a member, or who has shown its invitation. */
  group?: Group;
  mayOrganise?: boolean;
  now: number;
  /** Events are those that have been counted, the earliest first. Unfinished ones will count once they are over. */
  events: Listing[];
  unfinished: Listing[];
  table: SeasonRow[];
}

/** SeasonRow is a member who has played in a season. Level rows share a Place. */
export interface SeasonRow extends Named {
  place: number;
  points: number;
  results: SeasonResult[];
}

/** SeasonResult is a member's share of the field beaten, out of 100, in the event with that index in Events. */
export interface SeasonResult {
  event: number;
  points: number;
  /** Dropped means that it isn't among their best. */
  dropped?: boolean;
}

/** ExportedSeason is a season that a player named, or in whose final table they have a Place. */
export interface ExportedSeason {
  id: string;
  name: string;
  place?: number;
  points?: number;
}

/** Server describes the installation: GET /api/server. */
export interface Server {
  version: string;
  build: string;
  /** InviteURL is the origin to put in links, when the caller's own would not
   * work for others: the public URL, or the network address in place of localhost. */
  inviteUrl?: string;
  variants: Variant[];
  /** DailyVariants are those of the Variants that have a daily deal. */
  dailyVariants: Variant[];
  reactions: string[];
  /** SuggestedName is a fresh name to offer a new guest. */
  suggestedName: string;
  /** RetentionDays is how long a room lasts after its last change, and with it the addresses that have its short code. */
  retentionDays: number;
  /** KeepResultsSeconds is how long a finished race can be read by its watch code. It is absent if that is for good. */
  keepResultsSeconds?: number;
}

/** NewGuest is the body of POST /api/players. */
export interface NewGuest extends Naming {
  /** Program labels the guest as a program, for good. In every rule they remain a person. */
  program?: boolean;
}

/** Naming is the body of PATCH /api/me. A new guest without a name is given one. */
export interface Naming {
  name: string;
}

/** Guest is a player's identity. Token is present only when it is issued. */
export interface Guest {
  id: string;
  name: string;
  token?: string;
  /** Program is as in a NewGuest. */
  program?: boolean;
}

/** Transfer carries an identity to another device, once. POST /api/me/transfers
 * issues it, and POST /api/transfers takes its Code and returns the Guest. */
export interface Transfer {
  code: string;
  expiresAt?: number;
}

/** NewRoom is the body of POST /api/rooms. Ghost, CarryOn and PlayFrom each make a solo
 * room on the deal of a finished race, and take no Choices. */
export interface NewRoom extends Choices {
  /** RaceBot seats a bot near the caller's level, and starts the race. */
  raceBot?: boolean;
  /** Ghost shows that player's recorded progress as a rival. */
  ghost?: Run;
  /** CarryOn starts at once from where the caller's own game stopped. */
  carryOn?: Run;
  /** PlayFrom starts at once from a point of anyone's game, unless it is sealed. */
  playFrom?: Point;
}

/** Run names one player's game in one race. */
export interface Run {
  code: string;
  race: number;
  player?: string;
}

/** VariantChoice is the body of POST /api/match and POST /api/daily/attempts. */
export interface VariantChoice {
  variant?: string;
}

/** RoomList holds the public rooms to join or watch: GET /api/rooms. */
export interface RoomList {
  rooms: Room[];
}

/** Replay is a finished race, move by move: GET /api/rooms/{code}/races/{n}/replay. */
export interface Replay {
  room: Room;
  layout: Layout;
  /** Games are in the order of the standings. */
  games: PlayedGame[];
}

/** PlayedGame is one player's moves, undo and restart included. */
export interface PlayedGame {
  player: string;
  turns: TimedTurn[];
}

/** TimedTurn is an accepted Move message: when it came, from the deal, and the cards home after it. */
export interface TimedTurn {
  ms: number;
  moves: string[];
  home: number;
}

/** Advice is the solver's answer. Found false means that no move or win was
 * found in the time allowed, not that none exists.
 * 
 *   - POST /api/rooms/{code}/hint: Moves has the caller's next move, after message Seq.
 *   - POST /api/rooms/{code}/outlook: whether a solo game can still be won; no Moves.
 *   - POST /api/rooms/{code}/races/{n}/solution: Moves wins from the deal.
 *   - POST /api/rooms/{code}/races/{n}/reviews/{player}: Moves wins from the
 *     position after the first After moves of that player's record. */
export interface Advice {
  found: boolean;
  moves: string[];
  seq: number;
  after: number;
  /** Reasons has, for each move of a hint, a sentence for the player that says what it is for. */
  reasons?: string[];
  /** Moment is a review's, unless no win was found, or one was from where the game stopped. */
  moment?: Moment;
  /** Unfinished marks a review or a solution whose time ran out. It has no Moment. Asked for again, a review goes on from there. */
  unfinished?: boolean;
}

/** Games is a page of all the caller's finished games, newest first: GET /api/me/games. */
export interface Games {
  games: Game[];
  /** Next is the following page's "before". The last page has none. In a filtered list, one before it may be short or empty. */
  next?: string;
}

/** Game is one of a player's finished games. Home and ElapsedMs are as in a Standing. */
export interface Game {
  /** Code is the room's watch code, which with Race makes the game's permanent address. */
  code: string;
  race: number;
  variant: string;
  kind: GameKind;
  endedAt: number;
  home: number;
  elapsedMs: number;
  place: number;
  players: number;
  /** Won is first place with a card home where there was a rival, and otherwise a clear. Practice is never won. */
  won?: boolean;
  /** Cleared says that every card of the pack came home. */
  cleared?: boolean;
  /** Hints and StartHome are the help that the player had. */
  hints?: number;
  startHome?: number;
  /** NoMoves marks a game in which the player never moved, which counts in no statistics. */
  noMoves?: boolean;
  /** Expired marks a game whose result and replay the server no longer keeps. */
  expired?: boolean;
}

/** GameKind is what a game counts for. Later versions may add more. */
export type GameKind =
  | 'solo'
  | 'race'
  | 'daily'
  | 'challenge'
  | 'practice';

/** RecentRaces are the caller's latest races whose rooms still last, newest first: GET /api/me/races. */
export interface RecentRaces {
  races: RecentRace[];
}

/** RecentRace is one of a player's results. */
export interface RecentRace {
  code: string;
  race: number;
  variant: string;
  variantName: string;
  daily?: string;
  endedAt: number;
  players: number;
  goal: number;
  result: Standing;
}

/** Statistics are the caller's, for each variant played: GET /api/me/statistics. */
export interface Statistics {
  variants: VariantStatistics[];
}

/** VariantStatistics count the finished games in which the player made a move. */
export interface VariantStatistics {
  variant: string;
  variantName: string;
  played: number;
  /** Won counts cleared deals, and BestMs is the quickest of them that had no head start. */
  won: number;
  bestMs?: number;
  bestHome: number;
}

/** Me is the caller: GET /api/me. */
export interface Me extends Guest {
  /** Aliases are the ids of the guests who were merged into the caller. What they played keeps those ids. */
  aliases?: string[];
}

/** MergeOffers lists the guests that the caller's browser was before it signed in, and that have
 * something to bring, oldest first: GET /api/me/merges. */
export interface MergeOffers {
  offers: MergeOffer[];
}

/** MergeOffer says what merging a guest into the caller would bring, and what it would end. */
export interface MergeOffer {
  player: string;
  name: string;
  games: number;
  /** Days counts the dates on which the guest played the daily, and Streak is their current one. */
  days: number;
  streak: number;
  /** Groups are the names of the guest's groups. */
  groups: string[];
  /** OtherDevices, Recovery and Passkeys are the guest's other ways of signing in, all of which a merge ends. */
  otherDevices: number;
  recovery: boolean;
  passkeys: number;
  /** NameLockedUntil is present while a strike locks the guest's name. The lock carries over. */
  nameLockedUntil?: number;
  /** NameAfter is what the caller would be called: as now, unless they chose that name after the strike. */
  nameAfter: string;
}

/** Merge is the body of POST /api/me/merges. It has the Player of an offer, or else the other guest's Token. */
export interface Merge {
  player?: string;
  token?: string;
}

/** Merged answers a Merge, with the caller as they now are. */
export interface Merged extends Me {
  /** Finished is false if the guest had too much to move at once. The server moves the rest by itself. */
  finished: boolean;
}

/** NewNight is the body of POST /api/nights. Its Choices are those of every round. */
export interface NewNight extends Choices {
  name: string;
  startsAt: number;
  rounds: number;
  /** BreakSeconds is the time between rounds, 60 unless set. */
  breakSeconds?: number;
  /** Group is the id of a group that the caller organises. MembersOnly keeps the seats for its members. */
  group?: string;
  membersOnly?: boolean;
}

/** NightPlan is what a match night was booked as. Round N is its room's race N. */
export interface NightPlan {
  name: string;
  startsAt: number;
  rounds: number;
  breakSeconds: number;
  membersOnly?: boolean;
}

/** RoomNight is the match night that a room is for. A finished race's own address gives only the plan, with an empty Name. */
export interface RoomNight extends NightPlan {
  /** NextRoundAt is when the break ends, after a round that isn't the last. */
  nextRoundAt?: number;
  /** EndedAt is set once the table is final: after the last round, or sooner if the host ended the night or nobody came. */
  endedAt?: number;
}

/** Night is a match night with its table: GET /api/nights/{code}. */
export interface Night extends NightPlan {
  /** ID is the room's watch code. */
  id: string;
  variant: string;
  variantName: string;
  settings: Settings;
  /** Played counts the finished rounds, and EndedAt is as in a RoomNight. */
  played: number;
  endedAt?: number;
  /** Seated counts those who have a seat, until the night is over. */
  seated?: number;
  /** Code gives a seat. It is sent until the night is over, to those who asked by it, have a seat, or are in the night's group. */
  code?: string;
  /** Group is the id of the night's group, and is sent only to its members. */
  group?: string;
  /** Table is best first. Once the night is over, those in first place are its champions. */
  table: NightRow[];
}

/** NightRow is one player's night. Level rows share a Place. */
export interface NightRow extends Named {
  place: number;
  /** Points is the sum of Scores, which has the rounds that they played, in order. */
  points: number;
  scores: NightScore[];
}

/** NightScore is a round's points: the share of the others in it that the player beat, out of 100. */
export interface NightScore {
  round: number;
  points: number;
}

/** ExportedNight is a night in which a player has a seat, or a Row of the table. */
export interface ExportedNight {
  id: string;
  name: string;
  startsAt: number;
  row?: NightRow;
}

/** Question asks the solver about a solo game that is played away from the server. The answer is an Advice.
 * 
 *   - POST /api/solo/hint: Moves is the plan of the player that doesn't peek. Its first move is the hint. Follow it to
 *     its end before asking again, since a new plan made halfway through a run could move the cards back.
 *   - POST /api/solo/outlook: whether the game can still be won; no Moves.
 *   - POST /api/solo/solution: Moves wins from the deal. */
export interface Question {
  /** Record is a record's text: the rules, the seed and every move so far. */
  record: string;
}

/** Moment is the move after which a review finds no more wins. It is made in the position after the Advice's After moves. */
export interface Moment {
  played: string;
  /** Better is the first of the Advice's Moves, and Reason says what it is for. */
  better: string;
  reason: string;
  /** Home is the cards home in that position. */
  home: number;
  /** Cause is absent if the review could not tell. */
  cause?: Cause;
}

/** Cause tells a slip from bad luck. */
export type Cause =
  | 'slip'
  | 'luck';

/** Point is the position after the first After moves of a player's record. */
export interface Point {
  code: string;
  race: number;
  player: string;
  after: number;
}

/** Slips are the latest that the caller's reviews of their own games have found, newest game first: GET /api/me/slips. */
export interface Slips {
  slips: Slip[];
}

/** Slip is a position to try again. Its Code is the room's watch code. */
export interface Slip extends Point {
  variantName: string;
  endedAt: number;
  /** Home is the cards home in that position. */
  home: number;
  /** Won says that the player has since won the deal in practice. */
  won?: boolean;
}

/** Phase is how far a room's current race has come. */
export type Phase =
  | 'lobby'
  | 'countdown'
  | 'racing'
  | 'finished';

/** Outcome is how a player's race ended. */
export type Outcome =
  | 'cleared'
  | 'resigned'
  | 'timeout';

/** Reason says why a race ended, or what stopped a player. Later versions may add more. */
export type Reason =
  | 'time-limit'
  | 'last-call'
  | 'host-ended'
  | 'all-offline'
  | 'all-done'
  | 'idle'
  | 'left'
  | 'removed';

/** Room is a room as one viewer may see it. Times are the server's, in Unix milliseconds. */
export interface Room {
  /** Code is the watch code for those who came by it. */
  code: string;
  /** WatchCode works in place of Code in every address, and gives no seat. */
  watchCode: string;
  phase: Phase;
  race: number;
  /** Variant is a variant's id, and VariantName the name to show. */
  variant: string;
  variantName: string;
  rules: Rules;
  settings: Settings;
  /** Public rooms come from quick match, and their settings are fixed. */
  public?: boolean;
  host: string;
  /** StandInFor is the member whose room it is, while they are away and Host has their role. */
  standInFor?: string;
  /** Players are in this race, in joining order. Watchers are in the room but sit it out. */
  players: Player[];
  watchers: Player[];
  spectators: number;
  /** Goal is the number of cards home that finishes a player's race. */
  goal: number;
  /** CountdownAt is when a lobby will start by itself. */
  countdownAt?: number;
  /** BotsAt is when a quick match will seat the bots that its only player asked for. */
  botsAt?: number;
  /** DealAt is when the countdown ends and the race's clock starts. */
  dealAt?: number;
  /** EndsAt is the time limit or the last call, whichever is first; once finished, the end. */
  endsAt?: number;
  lastCall?: boolean;
  /** EndReason says why a finished race ended. A race from before reasons were kept has none. */
  endReason?: Reason;
  /** NoLine says that the last start was called off, because head starts need a winning line and none was found. */
  noLine?: boolean;
  /** Proven says, from the countdown on, whether a win is known for the deal. */
  proven?: boolean;
  difficulty?: Difficulty;
  /** Known marks a deal whose seed was chosen or revealed before the race. */
  known?: boolean;
  /** Commitment is the hex SHA-256 of the text "SEED:SALT". */
  commitment?: string;
  seed?: string;
  salt?: string;
  /** SealedUntil is when a daily deal's seed, records and boards open to all. */
  sealedUntil?: number;
  /** Challenge marks a game at a challenge's deal. Until that opens, the room has neither a Seed nor a SealedUntil. */
  challenge?: ChallengePart;
  /** Daily is the UTC date of a ranked daily attempt, as 2026-01-31. */
  daily?: string;
  /** PracticeOf is the date of the daily whose deal an unranked game is on. */
  practiceOf?: string;
  /** Unranked marks practice, or a game carried on past its time. It counts in no statistics. */
  unranked?: boolean;
  ghosts?: Ghost[];
  /** Night is set in a match night's room, and in its finished races. */
  night?: RoomNight;
  standings?: Standing[];
}

/** Player is someone in a room. */
export interface Player {
  id: string;
  name: string;
  /** Label is Name, numbered where two in the room are alike: "Sam (2)". */
  label: string;
  /** Home is the cards home now, and Best the most ever. */
  home: number;
  best: number;
  online: boolean;
  ready?: boolean;
  /** Place is where a racer would stand if the race ended now, from 1. It is absent before the deal. */
  place?: number;
  /** BestMs is when Best was first reached, from the deal. It is sent only in a room with ghosts, to compare with their marks. */
  bestMs?: number;
  /** Gone is "left" or "removed" for a racer who is no longer in the room. */
  gone?: Reason;
  /** Bot is a bot's strength. */
  bot?: Difficulty;
  /** Program marks a player who has said that they are a program. In every rule they are a person. */
  program?: boolean;
  /** Hints counts those that a racer has taken. It is sent only where they are limited by HintsEach. */
  hints?: number;
  /** Waiting marks a watcher who arrived too late, and plays the next race. */
  waiting?: boolean;
  /** Outcome and ElapsedMs are set once the player is done. */
  outcome?: Outcome;
  elapsedMs?: number;
  /** Reason says what stopped a player who neither reached the goal nor chose to finish. */
  reason?: Reason;
  /** IdleUntil warns that, without a move, this player's race ends then. */
  idleUntil?: number;
  /** Wins and Points are the series score of the finished races: a point for each rival beaten.
   * Someone who got no card home beats nobody. */
  wins: number;
  points: number;
  /** StartHome is the player's head start, in cards home: their own if Handicapped, and otherwise the room's. */
  startHome?: number;
  handicapped?: boolean;
  /** ProposedStart is the head start that would even the room out, going by its earlier races. Only a lobby has it. */
  proposedStart?: number;
}

/** Standing is a player's result. Home is the most cards ever home, and
 * ElapsedMs runs from the deal until that count was first reached. */
export interface Standing {
  place: number;
  player: string;
  name: string;
  label: string;
  home: number;
  elapsedMs: number;
  outcome: Outcome;
  moves: number;
  hints: number;
  bot?: Difficulty;
  /** Reason and StartHome are as in a Player. Home includes the head start, and Moves leaves its moves out. */
  reason?: Reason;
  startHome?: number;
  /** Program is as in a Player. */
  program?: boolean;
}

/** Ghost is recorded progress to race against. */
export interface Ghost {
  name: string;
  /** Marks[i] is when i+1 cards were first home, in milliseconds from the deal. */
  marks: number[];
}

/** Preset decides the undo rule, and what spectators see unless Boards is chosen. */
export type Preset =
  | 'friendly'
  | 'strict';

/** Boards says how far a watched board may be ahead of the racers. */
export type Boards =
  | 'live'
  | 'fair';

/** Format is what a race is run for. */
export type Format =
  | 'clear'
  | 'sprint'
  | 'first-to';

/** Difficulty grades a deal, or the strength of a bot. */
export type Difficulty =
  | 'easy'
  | 'medium'
  | 'hard';

/** Settings are a room's choices, beyond its rules and seed. Zero seconds means none. */
export interface Settings {
  preset: Preset;
  seats: number;
  limitSeconds: number;
  countdownSeconds: number;
  format: Format;
  /** Target is the number of cards that a first-to race is for. */
  target?: number;
  /** LastCallSeconds is how long the others have once someone has cleared. */
  lastCallSeconds: number;
  /** Proven asks for a deal with a known win, of this Difficulty if one is set. */
  proven: boolean;
  difficulty?: Difficulty;
  /** Hints is never true in a strict room. */
  hints: boolean;
  /** HintsEach is how many each player may take in a race, where there are Hints. It is absent if they are unlimited. */
  hintsEach?: number;
  spectatorChat: boolean;
  locked: boolean;
  /** StartHome is everyone's head start: the cards that are home when the race begins. A Handicap takes its place. */
  startHome?: number;
  /** EvenOut gives each player their ProposedStart after every race. */
  evenOut?: boolean;
  /** Boards is the Preset's own unless it was chosen. It is always fair in a public room and on a sealed deal. */
  boards?: Boards;
}

/** Choices change a room's rules, seed or settings. What is absent stays as it
 * is, or has its default in a new room. An empty Seed or Difficulty clears it.
 * Rules with no Variant give the named variant that has them, if there is one. */
export interface Choices {
  variant?: string;
  rules?: Rules;
  seed?: string;
  preset?: Preset;
  seats?: number;
  limitSeconds?: number;
  countdownSeconds?: number;
  format?: Format;
  target?: number;
  lastCallSeconds?: number;
  proven?: boolean;
  difficulty?: string;
  hints?: boolean;
  spectatorChat?: boolean;
  locked?: boolean;
  /** HintsEach limits each player's hints in a race, and 0 turns Hints off. UnlimitedHints lifts the limit. */
  hintsEach?: number;
  unlimitedHints?: boolean;
  startHome?: number;
  evenOut?: boolean;
  /** Boards, once chosen, outlasts a change of Preset. An empty one goes back to the preset's own. */
  boards?: Boards;
}

/** Upload is a solo game that was played away from the server: the body of POST /api/me/games. */
export interface Upload {
  /** ID is a UUID of the client's own. Sending it again changes nothing, and gives the same code. */
  id: string;
  /** Record is a record's text. */
  record: string;
  /** ElapsedMs is the game's clock when it ended. */
  elapsedMs: number;
  /** EndedAt is replaced with the time of arrival if it is in the future, or before 2020. */
  endedAt: number;
  /** Times has the game's clock at each move of the record. Moves in a row with the same time are one turn.
   * Without it, the moves are spread evenly. */
  times?: number[];
  hints?: number;
  /** StartHome is a head start: the record's moves are an opening until so many cards are home. */
  startHome?: number;
  /** Proven and Difficulty are what the deal came labelled with. */
  proven?: boolean;
  difficulty?: Difficulty;
  /** SentAs lists other guests as whom the client has sent this game without hearing back.
   * If one of them has it, it stays theirs. */
  sentAs?: string[];
}

/** Uploaded answers an Upload. */
export interface Uploaded {
  /** Code is the game's watch code. The game is race 1 there. */
  code: string;
}

/** SeedOrder is the body of POST /api/seeds. Variant and Rules are as in Choices. */
export interface SeedOrder {
  variant?: string;
  rules?: Rules;
  difficulty?: Difficulty;
  /** Endgame asks for each deal's Opening. */
  endgame?: boolean;
  /** Count is from 1 to 20, and 1 unless set. */
  count?: number;
}

/** Seeds answers a SeedOrder. It has fewer deals than were ordered, or none, if no more are proven yet. */
export interface Seeds {
  deals: SoloDeal[];
}

/** SoloDeal is a deal for solo play. Other players may be given it too, and no race is. */
export interface SoloDeal {
  seed: string;
  proven: boolean;
  difficulty?: Difficulty;
  /** Opening is the first moves of a line that wins, up to half the pack home. */
  opening?: string[];
}

/** Handicap gives one player or bot a head start, in place of the room's. Host only, in the lobby.
 * It lasts through rematches. Without a StartHome, the player has the room's again. */
export interface Handicap {
  player: string;
  startHome?: number;
}

/** EvenOut gives every player their ProposedStart. Host only, in the lobby. */
export interface EvenOut {
}

/** MatchChoice is the body of POST /api/match. */
export interface MatchChoice extends VariantChoice {
  /** StartHome asks for an endgame of five minutes, with others who asked for the same number of cards home. */
  startHome?: number;
  /** Bots asks for bots near the caller's level, if nobody else has come within ten seconds. */
  bots?: boolean;
}

/** HeadStart is what a player knows from the moves that their game began with. The moves themselves come with the record. */
export interface HeadStart {
  /** Seen are the cards that those moves drew, in the order of the stock as it was dealt. */
  seen: Card[];
  /** Stock is the cards that are face down, the next one first, if they have all been seen in an earlier pass. */
  stock?: Card[];
}

/** Summary is how the caller has played: GET /api/me/summary. It covers the games of one variant or
 * kind if it is asked to. Variants and Kinds each add up to Total, and so do Months with Undated. */
export interface Summary {
  total: Figures;
  variants: VariantFigures[];
  kinds: KindFigures[];
  /** Months are those in which a game ended, oldest first, by the calendar of TimeZone. */
  months: MonthFigures[];
  timeZone: string;
  /** Undated counts the games of Total that are older than the list of games. They have no kind, and are in no streak. */
  undated: number;
  /** Uncounted counts the listed games that are not in Total: practice, and games without a move. */
  uncounted: number;
}

/** Figures describe the games that count, which are those with a move, practice aside. */
export interface Figures {
  played: number;
  /** Won and Cleared count the games that are marked so in the list. */
  won: number;
  cleared: number;
  /** Helped counts the games with hints or a head start. They set no record. */
  helped: number;
  /** Streak is the wins since the last game that wasn't won. A win with help neither lengthens nor ends one. */
  streak: number;
  bestStreak: number;
  /** AverageHome leaves out games with a head start, and is absent if there is no other. */
  averageHome?: number;
  /** BestHome is the most cards home without help. */
  bestHome: number;
  /** Times is absent until a deal has been cleared without help. */
  times?: ClearTimes;
}

/** ClearTimes are those of the deals that were cleared without help. */
export interface ClearTimes {
  bestMs: number;
  /** MedianMs is taken from the times in whole seconds, or in whole minutes beyond two hours. */
  medianMs: number;
  /** Variant, Code and Race name the game that set BestMs. An undated one has only a Variant. */
  variant: string;
  code?: string;
  race?: number;
}

/** VariantFigures are one variant's part of a Summary. */
export interface VariantFigures {
  variant: string;
  variantName: string;
  figures: Figures;
}

/** KindFigures are one kind's part of a Summary. The undated games are a part without a Kind. */
export interface KindFigures {
  kind?: GameKind;
  figures: Figures;
}

/** MonthFigures are one month's part of a Summary. Its numbers are as in Figures. */
export interface MonthFigures {
  /** Month is written as 2026-01. */
  month: string;
  played: number;
  won: number;
  averageHome?: number;
}

/** Rivals are the people whom the caller has raced most, in that order: GET /api/me/rivals. */
export interface Rivals {
  rivals: Rival[];
}

/** Rival is a head-to-head score. It counts the races in which both made a move, and one of them got a card home. */
export interface Rival {
  /** Player, Name, Label and Program are as in a Named, and are the rival's present ones. */
  player: string;
  name: string;
  label: string;
  program?: boolean;
  /** Won counts the races in which the caller had the better place, and Lost those in which the rival had. */
  won: number;
  lost: number;
  /** LastAt is when the latest of them ended. */
  lastAt: number;
}

/** Waiting is what there is for the caller to play: GET /api/me/waiting. */
export interface Waiting {
  /** Now is the server's time, and NextDayAt is when today's daily deal gives way to the next. */
  now: number;
  nextDayAt: number;
  /** PlayedToday says that they have begun one of today's daily deals. Streak is as in a Calendar. */
  playedToday: boolean;
  streak: number;
  /** Challenges are their own and their groups', in which they have a deal left or under way, the soonest to close first. */
  challenges: OwnChallenge[];
  /** Night is the next at which they have a seat, or that one of their groups holds. It may have begun. */
  night?: Listing;
}
