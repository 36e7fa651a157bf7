openapi: 3.0.3
info:
  title: Fortyrace
  version: "1"
  license: {name: MIT}
  description: |
    Every HTTP route of a Fortyrace server. The WebSocket's messages are in protocol.md.

    Later versions may add fields, routes and error codes, so ignore what you don't know.
    Times are the server's, in Unix milliseconds. An empty list is `[]`, never null.
servers: [{url: "http://localhost:4048"}]
security: []

paths:
  /api/server:
    get:
      operationId: describeServer
      tags: [server]
      summary: The version, the variants and the address for invites
      responses:
        "200": {description: The server, content: {application/json: {schema: {$ref: "#/components/schemas/Server"}}}}
        default: &failure {$ref: "#/components/responses/Failure"}
  /healthz:
    get:
      operationId: checkAlive
      tags: [server]
      summary: Whether the process is alive
      responses: {"200": {$ref: "#/components/responses/Fine"}, default: *failure}
  /readyz:
    get:
      operationId: checkReady
      tags: [server]
      summary: Whether the store answers and the server isn't stopping; 503 if not
      responses: {"200": {$ref: "#/components/responses/Fine"}, default: *failure}

  /api/players:
    post:
      operationId: createGuest
      tags: [guests]
      summary: Make a guest, whose token is also set as a cookie
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewGuest"}}}}
      responses: {"201": &guest {$ref: "#/components/responses/Guest"}, default: *failure}
  /api/me:
    get:
      operationId: getMe
      tags: [guests]
      summary: The caller
      security: &signedIn [{bearer: []}, {cookie: []}]
      responses:
        "200": {description: The caller, content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}}
        default: *failure
    patch:
      operationId: rename
      tags: [guests]
      summary: Change the caller's name
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Naming"}}}}
      responses: {"200": *guest, default: *failure}
    delete:
      operationId: deleteMe
      tags: [guests]
      summary: Delete the caller
      description: Once this has answered, no token of theirs works and no route shows their name. A job then removes what is stored.
      security: *signedIn
      parameters: [{name: player, in: query, description: Refuse with 403 unless the caller has this id, schema: {type: string}}]
      responses:
        "200": {description: Who was deleted, content: {application/json: {schema: {$ref: "#/components/schemas/Deleted"}}}}
        default: *failure
  /api/me/merges:
    get:
      operationId: listMergeOffers
      tags: [guests]
      summary: The guests that the caller's browser was before it signed in, and that have something to bring
      security: *signedIn
      responses:
        "200": &offers {description: The open offers, content: {application/json: {schema: {$ref: "#/components/schemas/MergeOffers"}}}}
        default: *failure
    post:
      operationId: merge
      tags: [guests]
      summary: Merge another guest into the caller
      description: It can't be undone, and a repeat changes nothing.
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Merge"}}}}
      responses:
        "200": {description: The caller as they now are, content: {application/json: {schema: {$ref: "#/components/schemas/Merged"}}}}
        default: *failure
  /api/me/merges/{player}:
    delete:
      operationId: declineMerge
      tags: [guests]
      summary: End an offer, and keep that guest apart
      security: *signedIn
      parameters: [{name: player, in: path, required: true, schema: {type: string}}]
      responses: {"200": *offers, default: *failure}
  /api/me/export:
    get:
      operationId: exportMe
      tags: [guests]
      summary: Everything that is kept about the caller
      description: It is streamed, with a line for each game. If it fails part way, the connection is broken.
      security: *signedIn
      responses:
        "200": {description: The file, content: {application/json: {schema: {$ref: "#/components/schemas/Export"}}}}
        default: *failure
  /api/keeping:
    get:
      operationId: getKeeping
      tags: [guests]
      summary: How long this server keeps things
      responses:
        "200": {description: The periods, content: {application/json: {schema: {$ref: "#/components/schemas/Keeping"}}}}
        default: *failure
  /api/me/games:
    get:
      operationId: listMyGames
      tags: [guests]
      summary: A page of all the caller's finished games, newest first
      security: *signedIn
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
        - {name: before, in: query, description: The `next` of the page before, schema: {type: string}}
        - &ofVariant {name: variant, in: query, description: Only games of this variant, schema: {type: string}}
        - &ofKind {name: kind, in: query, description: Only games of this kind, schema: {type: string}}
      responses:
        "200": {description: The page, content: {application/json: {schema: {$ref: "#/components/schemas/Games"}}}}
        default: *failure
    post:
      operationId: uploadGame
      tags: [guests]
      summary: Enter a solo game that was played away from the server
      description: The server replays the record, and refuses an illegal move with 400. A repeat of an id changes nothing, and gives the same code.
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Upload"}}}}
      responses:
        "201": {description: The game's address, content: {application/json: {schema: {$ref: "#/components/schemas/Uploaded"}}}}
        default: *failure
  /api/me/games.csv:
    get:
      operationId: getMyGamesCSV
      tags: [guests]
      summary: All the caller's finished games, newest first
      security: *signedIn
      responses:
        "200": {description: A row for each game, content: {text/csv: {}}}
        default: *failure
  /api/me/summary:
    get:
      operationId: getMySummary
      tags: [guests]
      summary: The caller's figures in all, and by variant, kind and month
      security: *signedIn
      parameters:
        - *ofVariant
        - *ofKind
        - {name: timeZone, in: query, description: The IANA zone whose months are meant, schema: {type: string, default: UTC}}
      responses:
        "200": {description: The figures, content: {application/json: {schema: {$ref: "#/components/schemas/Summary"}}}}
        default: *failure
  /api/me/waiting:
    get:
      operationId: getWaiting
      tags: [guests]
      summary: What there is for the caller to play
      security: *signedIn
      responses:
        "200": {description: "Today's deal, challenges and the next night", content: {application/json: {schema: {$ref: "#/components/schemas/Waiting"}}}}
        default: *failure
  /api/me/rivals:
    get:
      operationId: listMyRivals
      tags: [guests]
      summary: The caller's scores against the 50 people whom they have raced most
      security: *signedIn
      responses:
        "200": {description: The scores, content: {application/json: {schema: {$ref: "#/components/schemas/Rivals"}}}}
        default: *failure
  /api/me/slips:
    get:
      operationId: listMySlips
      tags: [solver]
      summary: Up to 20 slips that the caller's reviews of their own games have found, newest game first
      security: *signedIn
      responses:
        "200": {description: The slips, content: {application/json: {schema: {$ref: "#/components/schemas/Slips"}}}}
        default: *failure
  /api/seeds:
    post:
      operationId: orderSeeds
      tags: [rooms]
      summary: Get proven deals for solo play
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/SeedOrder"}}}}
      responses:
        "200": {description: As many as are ready, content: {application/json: {schema: {$ref: "#/components/schemas/Seeds"}}}}
        default: *failure
  /api/me/races:
    get:
      operationId: listMyRaces
      tags: [guests]
      summary: The caller's last 100 races whose rooms still last, newest first
      security: *signedIn
      responses:
        "200": {description: The races, content: {application/json: {schema: {$ref: "#/components/schemas/RecentRaces"}}}}
        default: *failure
  /api/me/statistics:
    get:
      operationId: getMyStatistics
      tags: [guests]
      summary: The caller's figures for each variant played
      security: *signedIn
      responses:
        "200": {description: The figures, content: {application/json: {schema: {$ref: "#/components/schemas/Statistics"}}}}
        default: *failure
  /api/me/transfers:
    post:
      operationId: offerTransfer
      tags: [guests]
      summary: Get a code that signs one more device in, once, within ten minutes
      security: *signedIn
      responses:
        "201": {description: The code, content: {application/json: {schema: {$ref: "#/components/schemas/Transfer"}}}}
        default: *failure
  /api/transfers:
    post:
      operationId: redeemTransfer
      tags: [guests]
      summary: Spend a transfer's code, for a token of this device's own
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Transfer"}}}}
      responses: {"200": *guest, default: *failure}
  /api/me/account:
    get:
      operationId: getMyAccount
      tags: [guests]
      summary: The caller's ways of signing in, and their devices
      security: *signedIn
      responses: {"200": &account {$ref: "#/components/responses/Account"}, default: *failure}
  /api/me/recovery:
    post:
      operationId: makeRecoveryCode
      tags: [guests]
      summary: Get a recovery code, in place of any earlier one. It can't be read again
      security: *signedIn
      responses:
        "201": {description: The code, content: {application/json: {schema: {$ref: "#/components/schemas/Recovery"}}}}
        default: *failure
    delete:
      operationId: removeRecoveryCode
      tags: [guests]
      summary: End the caller's recovery code, if they have one
      security: *signedIn
      responses: {"200": *account, default: *failure}
  /api/recoveries:
    post:
      operationId: recover
      tags: [guests]
      summary: Sign in by a recovery code, for a token of this device's own
      description: The code is read in any case, with spaces or dashes, and works again. A wrong one gets 404, and too many get 429.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Recovery"}}}}
      responses: {"200": *guest, default: *failure}
  /api/me/passkeys/challenges:
    post:
      operationId: beginPasskey
      tags: [guests]
      summary: Get what `navigator.credentials.create` needs
      description: Making or using a passkey gets 403 unless the origin is a domain name with HTTPS, or localhost.
      security: *signedIn
      responses: {"200": &passkeyChallenge {$ref: "#/components/responses/PasskeyChallenge"}, default: *failure}
  /api/me/passkeys:
    post:
      operationId: addPasskey
      tags: [guests]
      summary: Keep a new passkey, of at most ten
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewPasskey"}}}}
      responses: {"201": *account, default: *failure}
  /api/me/passkeys/{passkey}:
    parameters: [{name: passkey, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: removePasskey
      tags: [guests]
      summary: End one of the caller's passkeys, if they have it
      security: *signedIn
      responses: {"200": *account, default: *failure}
  /api/passkeys/challenges:
    post:
      operationId: beginPasskeySignIn
      tags: [guests]
      summary: Get what `navigator.credentials.get` needs
      responses: {"200": *passkeyChallenge, default: *failure}
  /api/passkeys/sign-ins:
    post:
      operationId: signInByPasskey
      tags: [guests]
      summary: Sign in by a passkey, for a token of this device's own
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/PasskeyProof"}}}}
      responses: {"200": *guest, default: *failure}
  /api/me/devices:
    delete:
      operationId: signOutOtherDevices
      tags: [guests]
      summary: Sign out every device but the caller's, and close their sockets
      security: *signedIn
      responses: {"200": *account, default: *failure}
  /api/me/devices/{device}:
    parameters: [{name: device, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: signOutDevice
      tags: [guests]
      summary: Sign out one device, which may be the caller's, and close its sockets
      security: *signedIn
      responses: {"200": *account, default: *failure}

  /api/rooms:
    get:
      operationId: listPublicRooms
      tags: [rooms]
      summary: The newest 50 public rooms that have someone in them
      responses:
        "200": {description: The rooms, content: {application/json: {schema: {$ref: "#/components/schemas/RoomList"}}}}
        default: *failure
    post:
      operationId: createRoom
      tags: [rooms]
      summary: Open a private room, with the caller seated as host
      security: *signedIn
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewRoom"}}}}
      responses: {"201": &room {$ref: "#/components/responses/Room"}, default: *failure}
  /api/match:
    post:
      operationId: match
      tags: [rooms]
      summary: Hold a seat in a public room for 20 seconds
      security: *signedIn
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/MatchChoice"}}}}
      responses: {"200": *room, default: *failure}
  /api/rooms/{code}:
    parameters: [&code {$ref: "#/components/parameters/code"}]
    get:
      operationId: getRoom
      tags: [rooms]
      summary: A room, in its current race
      responses: {"200": *room, default: *failure}
  /api/rooms/{code}/admission:
    parameters: [*code]
    get:
      operationId: getAdmission
      tags: [rooms]
      summary: Whether the caller would get a seat; without a token, whether a newcomer would
      security: &anyone [{bearer: []}, {cookie: []}, {}]
      responses:
        "200": {description: The answer, content: {application/json: {schema: {$ref: "#/components/schemas/Admission"}}}}
        default: *failure
  /api/nights:
    post:
      operationId: createNight
      tags: [nights]
      summary: Book a match night, with the caller seated as host
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewNight"}}}}
      responses:
        "201": &night {description: The night, content: {application/json: {schema: {$ref: "#/components/schemas/Night"}}}}
        default: *failure
  /api/nights/{code}:
    parameters: [*code]
    get:
      operationId: getNight
      tags: [nights]
      summary: A match night and its table. By its watch code, this lasts for good
      security: *anyone
      responses: {"200": *night, default: *failure}
  /api/nights/{code}/calendar.ics:
    parameters: [*code]
    get:
      operationId: getNightCalendar
      tags: [nights]
      summary: A match night as a calendar file
      security: *anyone
      responses:
        "200": {description: One event. It links to the seat for a caller who would be told `code`, content: {text/calendar: {}}}
        default: *failure
  /ws/{code}:
    parameters: [*code]
    get:
      operationId: connect
      tags: [rooms]
      summary: Open a WebSocket, to take a seat or to watch
      security: *anyone
      parameters:
        - {name: role, in: query, description: A spectator needs no token., schema: {type: string, enum: [player, spectator], default: player}}
      responses:
        "101": {description: The socket is open. Its first message is a welcome. Text that isn't UTF-8 closes it with 1007 and a flood with 1008.}
        "426": {description: "Asked without an upgrade: the caller would be let in.", content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}}
        default: *failure

  /api/rooms/{code}/races/{n}:
    parameters: [*code, &n {$ref: "#/components/parameters/n"}]
    get:
      operationId: getRace
      tags: [races]
      summary: A room as it was in one race
      responses: {"200": *room, default: *failure}
  /api/rooms/{code}/races/{n}/replay:
    parameters: [*code, *n]
    get:
      operationId: getReplay
      tags: [races]
      summary: A finished race, move by move
      responses: {"200": &replay {$ref: "#/components/responses/Replay"}, default: *failure}
  /api/rooms/{code}/races/{n}/results.csv:
    parameters: [*code, *n]
    get:
      operationId: getResults
      tags: [races]
      summary: A finished race's standings, for a spreadsheet
      responses:
        "200": {description: UTF-8 with a byte-order mark and a header row. Columns may be added at the end, content: {text/csv: {}}}
        default: *failure
  /api/rooms/{code}/races/{n}/records/{player}:
    parameters: [*code, *n, &player {$ref: "#/components/parameters/player"}]
    get:
      operationId: getRecord
      tags: [races]
      summary: One player's game in a finished race
      responses:
        "200": {description: "A record, as `fortyrace verify` reads it", content: {text/plain: {}}}
        default: *failure

  /api/rooms/{code}/hint:
    parameters: [*code]
    post:
      operationId: askHint
      tags: [solver]
      summary: The caller's next move, where the room allows hints
      security: *signedIn
      responses: &advice {"200": {$ref: "#/components/responses/Advice"}, default: *failure}
  /api/rooms/{code}/outlook:
    parameters: [*code]
    post:
      operationId: askOutlook
      tags: [solver]
      summary: Whether the caller's solo game can still be won; it gives no moves
      security: *signedIn
      responses: *advice
  /api/rooms/{code}/races/{n}/solution:
    parameters: [*code, *n]
    post:
      operationId: askSolution
      tags: [solver]
      summary: A win from a finished race's deal
      responses: *advice
  /api/rooms/{code}/races/{n}/reviews/{player}:
    parameters: [*code, *n, *player]
    post:
      operationId: askReview
      tags: [solver]
      summary: A win from as late in a player's game as one can be found
      responses: *advice
  /api/solo/hint:
    post:
      operationId: askSoloHint
      tags: [solver]
      summary: The next moves of a game that is played away from the server
      description: The first move is the hint. Follow the rest before asking again, since a new plan made halfway through a run could move the cards back.
      requestBody: &question {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Question"}}}}
      responses: *advice
  /api/solo/outlook:
    post:
      operationId: askSoloOutlook
      tags: [solver]
      summary: Whether such a game can still be won; it gives no moves
      requestBody: *question
      responses: *advice
  /api/solo/solution:
    post:
      operationId: askSoloSolution
      tags: [solver]
      summary: A win from such a game's deal
      requestBody: *question
      responses: *advice

  /api/daily:
    get:
      operationId: getDaily
      tags: [daily]
      summary: One day of one variant, with a page of its leaderboard; a token adds the caller's place
      security: *anyone
      parameters:
        - &variant {$ref: "#/components/parameters/variant"}
        - &day {$ref: "#/components/parameters/date"}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
      responses:
        "200": {description: The day, content: {application/json: {schema: {$ref: "#/components/schemas/Daily"}}}}
        default: *failure
  /api/daily/attempts:
    post:
      operationId: attemptDaily
      tags: [daily]
      summary: The caller's one ranked room for today, its countdown begun; 503 while the deal is being prepared
      security: *signedIn
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/VariantChoice"}}}}
      responses: {"200": *room, default: *failure}
  /api/daily/practice:
    post:
      operationId: practiseDaily
      tags: [daily]
      summary: Open an unranked room on a day's deal
      security: *signedIn
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/DayChoice"}}}}
      responses: {"201": *room, default: *failure}
  /api/daily/runs/{player}:
    parameters: [*player]
    get:
      operationId: getDailyRun
      tags: [daily]
      summary: A player's attempt, move by move, once its day has closed
      parameters: [*variant, *day]
      responses: {"200": *replay, default: *failure}
  /api/daily/calendar:
    get:
      operationId: getCalendar
      tags: [daily]
      summary: The caller's month and streak
      security: *signedIn
      parameters: [*variant, {name: month, in: query, example: 2026-01, schema: {type: string}}]
      responses:
        "200": {description: The month, content: {application/json: {schema: {$ref: "#/components/schemas/Calendar"}}}}
        default: *failure
  /api/challenges:
    post:
      operationId: createChallenge
      tags: [challenges]
      summary: Make a challenge
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/NewChallenge"}}}}
      responses:
        "201": &challenge {description: The challenge, content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}}
        default: *failure
    get:
      operationId: listMyChallenges
      tags: [challenges]
      summary: The last 40 challenges that the caller made or began, newest first
      security: *signedIn
      responses:
        "200": {description: The list, content: {application/json: {schema: {$ref: "#/components/schemas/OwnChallenges"}}}}
        default: *failure
  /api/challenges/{id}:
    parameters: [&challengeId {name: id, in: path, required: true, schema: {type: string}}]
    get:
      operationId: getChallenge
      tags: [challenges]
      summary: A challenge, a page of its table, and with a token the caller's part in it
      parameters:
        - {name: offset, in: query, schema: {type: integer, minimum: 0, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 100}}
      responses: {"200": *challenge, default: *failure}
    patch:
      operationId: setChallengeClosing
      tags: [challenges]
      summary: Extend a challenge that is open, or close it
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Closing"}}}}
      responses: {"200": *challenge, default: *failure}
  /api/challenges/{id}/again:
    parameters: [*challengeId]
    post:
      operationId: runChallengeAgain
      tags: [challenges]
      summary: Run a closed challenge again with new deals; the same new one when asked again
      security: *signedIn
      parameters: [{name: timeZone, in: query, description: The IANA zone in which it keeps its weekday and hour, schema: {type: string, default: UTC}}]
      responses: {"200": *challenge, default: *failure}
  /api/challenges/{id}/table.csv:
    parameters: [*challengeId]
    get:
      operationId: getChallengeCSV
      tags: [challenges]
      summary: The whole table
      responses:
        "200": {description: A row for each player, content: {text/csv: {}}}
        default: *failure
  /api/challenges/{id}/entries/{player}:
    parameters: [*challengeId, &entrant {name: player, in: path, required: true, schema: {type: string}}]
    delete:
      operationId: removeChallengeEntry
      tags: [challenges]
      summary: Take a player out of a challenge for good
      security: *signedIn
      responses: {"200": *challenge, default: *failure}
  /api/challenges/{id}/deals/{n}/attempts:
    parameters: [*challengeId, &dealNumber {name: n, in: path, required: true, schema: {type: integer, minimum: 1}}]
    post:
      operationId: beginChallengeAttempt
      tags: [challenges]
      summary: The caller's room for one of the deals, which is begun if need be
      description: It answers 503 while the deal is being prepared.
      security: *signedIn
      responses: {"200": {$ref: "#/components/responses/Room"}, default: *failure}
  /api/challenges/{id}/deals/{n}/runs/{player}:
    parameters: [*challengeId, *dealNumber, *entrant]
    get:
      operationId: getChallengeRun
      tags: [challenges]
      summary: A player's attempt, once the challenge is over
      responses: {"200": {$ref: "#/components/responses/Replay"}, default: *failure}
  /api/daily/groups:
    get:
      operationId: listMyGroups
      tags: [daily]
      summary: The caller's groups
      security: *signedIn
      responses: &groups {"200": {$ref: "#/components/responses/GroupList"}, default: *failure}
    post:
      operationId: foundGroup
      tags: [daily]
      summary: Found a group of friends
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Naming"}}}}
      responses: {"201": &group {$ref: "#/components/responses/Group"}, default: *failure}
  /api/daily/groups/{id}:
    parameters: [&groupId {$ref: "#/components/parameters/group"}]
    get:
      operationId: getGroupTables
      tags: [daily]
      summary: A group's results for a day and its week
      security: *anyone
      parameters: [*variant, *day, &invite {$ref: "#/components/parameters/invite"}]
      responses:
        "200": {description: The tables, content: {application/json: {schema: {$ref: "#/components/schemas/GroupTables"}}}}
        default: *failure
  /api/daily/groups/{id}/members:
    parameters: [*groupId]
    post:
      operationId: joinGroup
      tags: [daily]
      summary: Join a group; 403 for someone who was removed from it, or who lacks its invitation
      security: *signedIn
      parameters: [*invite]
      responses: {"200": *group, default: *failure}
  /api/daily/groups/{id}/members/{player}:
    parameters: [*groupId, *player]
    delete:
      operationId: leaveGroup
      tags: [daily]
      summary: Leave a group, or as an organiser remove a member
      security: *signedIn
      responses: *groups
  /api/daily/groups/{id}/removed/{player}:
    parameters: [*groupId, *player]
    delete:
      operationId: liftGroupRemoval
      tags: [daily]
      summary: As a group's organiser, let someone who was removed join again
      security: *signedIn
      responses: {"200": *group, default: *failure}
  /api/groups/{id}:
    parameters: [*groupId]
    get:
      operationId: getGroup
      tags: [groups]
      summary: A group's page; 403 for an outsider who lacks its invitation
      security: *anyone
      parameters: [*invite]
      responses: &club {"200": {description: The group's page as it now stands, content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}}, default: *failure}
    patch:
      operationId: renameGroup
      tags: [groups]
      summary: As an organiser, rename a group
      security: *signedIn
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Naming"}}}}
      responses: *club
  /api/groups/{id}/invitation:
    parameters: [*groupId]
    post: {operationId: replaceGroupLink, tags: [groups], summary: "As an organiser, replace the invitation", security: *signedIn, responses: *club}
  /api/groups/{id}/organisers/{player}:
    parameters: [*groupId, *player]
    post: {operationId: addOrganiser, tags: [groups], summary: "As the founder, make a member an organiser", security: *signedIn, responses: *club}
    delete: {operationId: removeOrganiser, tags: [groups], summary: "Step down, or as the founder unmake an organiser", security: *signedIn, responses: *club}
  /api/groups/{id}/events:
    parameters: [*groupId]
    get:
      operationId: listGroupEvents
      tags: [groups]
      summary: Ten of a group's finished challenges and nights, the latest first
      security: *anyone
      parameters: &groupPaging [*invite, {name: before, in: query, description: The previous page's next, schema: {type: integer, minimum: 0}}]
      responses: {"200": {description: The events, content: {application/json: {schema: {$ref: "#/components/schemas/EventPage"}}}}, default: *failure}
  /api/groups/{id}/events/{kind}/{event}:
    parameters:
      - *groupId
      - {name: kind, in: path, required: true, schema: {type: string, enum: [challenge, night]}}
      - {name: event, in: path, required: true, description: Its id as the group lists it, schema: {type: string}}
    delete: {operationId: removeGroupEvent, tags: [groups], summary: "As an organiser, take an event off the group's page", security: *signedIn, responses: *club}
  /api/groups/{id}/seasons:
    parameters: [*groupId]
    get:
      operationId: listSeasons
      tags: [groups]
      summary: Ten of a group's seasons, the latest to end first
      security: *anyone
      parameters: *groupPaging
      responses: {"200": {description: The seasons, content: {application/json: {schema: {$ref: "#/components/schemas/SeasonPage"}}}}, default: *failure}
    post:
      operationId: startSeason
      tags: [groups]
      summary: As an organiser, start a season, which needs a name and both dates
      security: *signedIn
      requestBody: &seasonTerms {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/SeasonTerms"}}}}
      responses: {"201": &season {description: The season, content: {application/json: {schema: {$ref: "#/components/schemas/Season"}}}}, default: *failure}
  /api/seasons/{id}:
    parameters: [&seasonId {name: id, in: path, required: true, description: A season's id, schema: {type: string}}]
    get:
      operationId: getSeason
      tags: [groups]
      summary: A season's table, which is as private as its group until it has finished
      security: *anyone
      parameters: [*invite]
      responses: {"200": {description: The table, content: {application/json: {schema: {$ref: "#/components/schemas/SeasonTable"}}}}, default: *failure}
    patch:
      operationId: changeSeason
      tags: [groups]
      summary: As an organiser, change the terms of a season that hasn't ended
      security: *signedIn
      requestBody: *seasonTerms
      responses: {"200": *season, default: *failure}
    delete:
      operationId: cancelSeason
      tags: [groups]
      summary: As an organiser, call off a season that hasn't ended
      security: *signedIn
      responses: {"200": *season, default: *failure}

  /:
    get: {operationId: homePage, tags: [pages], summary: "Home; `/?12345` plays that seed alone", responses: &page {"200": &html {$ref: "#/components/responses/Page"}}}
  /rules:
    get: {operationId: rulesPage, tags: [pages], summary: The rules, responses: *page}
  /learn:
    get: {operationId: learnPage, tags: [pages], summary: The guided first game, responses: *page}
  /strategy:
    get: {operationId: strategyPage, tags: [pages], summary: Advice on winning, responses: *page}
  /me:
    get: {operationId: mePage, tags: [pages], summary: The visitor's name and history, responses: *page}
  /me/account:
    get: {operationId: accountPage, tags: [pages], summary: "Signing in, or the visitor's account and devices", responses: *page}
  /privacy:
    get: {operationId: privacyPage, tags: [pages], summary: What is kept and for how long, responses: *page}
  /daily:
    get: {operationId: dailyPage, tags: [pages], summary: The daily deal, responses: *page}
  /daily/{rest}:
    parameters: [{name: rest, in: path, required: true, description: It may hold slashes., schema: {type: string}}]
    get: {operationId: dailySubpage, tags: [pages], summary: The daily deal's other pages, responses: *page}
  /g:
    get: {operationId: groupsPage, tags: [pages], summary: The visitor's groups, responses: *page}
  /g/{id}:
    parameters: [*groupId]
    get: {operationId: groupPage, tags: [pages], summary: A group, responses: *page}
  /g/{id}/{rest}:
    parameters: [*groupId, {name: rest, in: path, required: true, schema: {type: string}}]
    get: {operationId: groupSubpage, tags: [pages], summary: "A group's daily tables, at `daily`", responses: *page}
  /seasons/{id}:
    parameters: [*seasonId]
    get: {operationId: seasonPage, tags: [pages], summary: A season, responses: *page}
  /c:
    get: {operationId: challengesPage, tags: [pages], summary: A player's challenges, responses: *page}
  /c/new:
    get: {operationId: newChallengePage, tags: [pages], summary: The form for a challenge, responses: *page}
  /c/{id}:
    parameters: [*challengeId]
    get: {operationId: challengePage, tags: [pages], summary: A challenge, responses: {"200": *html, "404": *html}}
  /c/{id}/deals/{n}/runs/{player}:
    parameters: [*challengeId, *dealNumber, *entrant]
    get: {operationId: challengeRunPage, tags: [pages], summary: A player's attempt at a challenge's deal, responses: {"200": *html, "404": *html}}
  /r/{code}:
    parameters: [*code]
    get: {operationId: roomPage, tags: [pages], summary: An invite link, responses: &roomPage {"200": *html, "404": *html}}
  /r/{code}/watch:
    parameters: [*code]
    get: {operationId: watchPage, tags: [pages], summary: The spectator's page, responses: *roomPage}
  /r/{code}/overlay:
    parameters: [*code]
    get: {operationId: overlayPage, tags: [pages], summary: An overlay for a stream, responses: *roomPage}
  /r/{code}/stage:
    parameters: [*code]
    get: {operationId: stagePage, tags: [pages], summary: The big screen, responses: *roomPage}
  /r/{code}/races/{n}/stage:
    parameters: [*code, *n]
    get: {operationId: stageReplayPage, tags: [pages], summary: A finished race on the big screen, responses: *roomPage}
  /nights/new:
    get: {operationId: newNightPage, tags: [pages], summary: Booking a match night, responses: *page}
  /n/{code}:
    parameters: [*code]
    get: {operationId: nightPage, tags: [pages], summary: A match night's permanent page, responses: *roomPage}
  /r/{code}/races/{n}:
    parameters: [*code, *n]
    get: {operationId: racePage, tags: [pages], summary: A race's results and replays, responses: *roomPage}
  /r/{code}/races/{n}/ghost/{player}:
    parameters: [*code, *n, *player]
    get: {operationId: ghostPage, tags: [pages], summary: A challenge to race a recorded game, responses: *roomPage}
  /static/{file}:
    parameters: [{name: file, in: path, required: true, schema: {type: string}}]
    get: {operationId: getAsset, tags: [pages], summary: A file of the pages, responses: {"200": {description: It may be cached for good, content: {"*/*": {}}}, "404": {description: No such file}}}
  /sw.js:
    get: {operationId: getServiceWorker, tags: [pages], summary: The service worker that opens the site without a signal, responses: {"200": {description: The script, content: {text/javascript: {}}}}}
  /manifest.webmanifest:
    get: {operationId: getManifest, tags: [pages], summary: For installing on a home screen, responses: {"200": {description: The manifest, content: {application/manifest+json: {}}}}}
  /favicon.ico:
    get: {operationId: getIcon, tags: [pages], summary: The icon, responses: {"200": {description: The icon, content: {image/png: {}}}}}

  /api/operator/strikes:
    post:
      operationId: strike
      tags: [operator]
      summary: Take an entry off a daily leaderboard, or replace a name; 404 without --operator-token
      security: [{operator: []}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Strike"}}}}
      responses:
        "200": {description: What was done, content: {application/json: {schema: {$ref: "#/components/schemas/Struck"}}}}
        default: *failure
  /metrics:
    servers: &admin [{url: "http://127.0.0.1:9048", description: Only on --admin-addr}]
    get: {operationId: getMetrics, tags: [operator], summary: Metrics, responses: {"200": {description: Prometheus's format, content: {text/plain: {}}}}}
  /debug/pprof/{profile}:
    servers: *admin
    parameters: [{name: profile, in: path, required: true, example: heap, schema: {type: string}}]
    get: {operationId: getProfile, tags: [operator], summary: A profile, responses: {"200": {description: For go tool pprof, content: {"*/*": {}}}}}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, description: A guest's token}
    cookie: {type: apiKey, in: cookie, name: fortyrace, description: "The same token in a browser, which also holds it as fortyrace- and the start of the guest's id"}
    operator: {type: http, scheme: bearer, description: The server's --operator-token}

  parameters:
    code: {name: code, in: path, required: true, description: A room's code or watch code in any letter case, schema: {type: string}}
    n: {name: n, in: path, required: true, description: A race's number in its room, schema: {type: integer, minimum: 1}}
    player: {name: player, in: path, required: true, description: A player's id, schema: {type: string}}
    group: {name: id, in: path, required: true, description: A group's id; until its link is replaced it lets anyone see it and join, schema: {type: string}}
    invite: {name: invite, in: query, description: A group's invitation; an outsider needs it once the first link has been replaced, schema: {type: string}}
    variant: {name: variant, in: query, schema: {type: string, default: forty-and-eight}}
    date: {name: date, in: query, description: Today unless given, schema: {$ref: "#/components/schemas/Date"}}

  responses:
    Failure: {description: A refusal; protocol.md gives each code's status, content: {application/json: {schema: {$ref: "#/components/schemas/Failure"}}}}
    Fine: {description: It is, content: {application/json: {schema: {type: object, required: [ok], properties: {ok: {type: boolean}}}}}}
    Guest: {description: The guest, content: {application/json: {schema: {$ref: "#/components/schemas/Guest"}}}}
    Account: {description: The caller's account as it now stands, content: {application/json: {schema: {$ref: "#/components/schemas/Account"}}}}
    PasskeyChallenge: {description: The challenge, content: {application/json: {schema: {$ref: "#/components/schemas/PasskeyChallenge"}}}}
    Room: {description: The room, content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}}
    Advice: {description: The solver's answer, content: {application/json: {schema: {$ref: "#/components/schemas/Advice"}}}}
    Replay: {description: The replay, content: {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
    Group: {description: The group, content: {application/json: {schema: {$ref: "#/components/schemas/Group"}}}}
    GroupList: {description: The caller's groups, content: {application/json: {schema: {$ref: "#/components/schemas/GroupList"}}}}
    Page: {description: The browser client, content: {text/html: {}}}

  schemas:
    Time: {type: integer, format: int64, description: Unix milliseconds}
    Date: {type: string, format: date, description: A UTC day}
    Card: {type: string, pattern: "^[A2-9TJQK][CDHS]$"}
    Moves: {type: array, items: {type: string, pattern: '^(draw|redeal|undo|restart|(w|[tf]\d+)-(f|[tf]\d+))$'}}
    Seed: {type: string, pattern: '^\d+$', description: An unsigned 64-bit number in decimal}
    Preset: {type: string, enum: [friendly, strict]}
    Format: {type: string, enum: [clear, sprint, first-to]}
    Difficulty: {type: string, enum: [easy, medium, hard]}
    Outcome: {type: string, enum: [cleared, resigned, timeout]}
    Reason:
      type: string
      description: >-
        Why a race ended: time-limit, last-call, host-ended, all-offline or all-done. What stopped a player is one of those,
        or idle, left or removed. Later versions may add more, and a race from before reasons were kept has none.

    Failure:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Error"}
        signedOut: {type: boolean, description: "With a 401: the token's guest exists, but this device has been signed out"}
        deleted: {type: boolean, description: The token was of a player who has been deleted}
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string, example: not-found}
        message: {type: string, description: Written for a player to read}
    Server:
      type: object
      required: [version, build, variants, dailyVariants, reactions, suggestedName, retentionDays]
      properties:
        version: {type: string}
        build: {type: string, description: Changes whenever the pages do}
        inviteUrl: {type: string, description: The origin for links when the caller's own wouldn't work for others}
        variants: {type: array, items: {$ref: "#/components/schemas/Variant"}}
        dailyVariants: {type: array, description: Those of the variants that have a daily deal, items: {$ref: "#/components/schemas/Variant"}}
        reactions: {type: array, items: {type: string}}
        suggestedName: {type: string}
        retentionDays: {type: integer, description: "How long a room, and so its short code, lasts after its last change"}
        keepResultsSeconds: {type: integer, description: How long a finished race can be read by its watch code; absent if that is for good}
    Variant:
      type: object
      required: [id, name, rules]
      properties: {id: {type: string}, name: {type: string}, rules: &rules {$ref: "#/components/schemas/Rules"}}
    Rules:
      type: object
      required: [decks, columns, rows, passes, build, takeback]
      properties:
        decks: {type: integer, minimum: 1, maximum: 4}
        columns: {type: integer, minimum: 4, maximum: 16}
        rows: {type: integer, minimum: 1, maximum: 10}
        passes: {type: integer, minimum: 1, maximum: 9}
        build: {type: string, enum: [suit, alternate, any]}
        takeback: {type: boolean}

    Naming:
      type: object
      properties: &naming {name: {type: string, description: 64 characters at most; a new guest without one is given one}}
    NewGuest:
      type: object
      properties: {<<: *naming, program: {type: boolean, description: Labels the guest as a program for good}}
    Guest:
      type: object
      required: [id, name]
      properties: &guestProperties
        id: {type: string, format: uuid}
        name: {type: string}
        token: {type: string, description: Only when it is issued}
        program: &program {type: boolean, description: The player has said that they are a program}
    Me:
      type: object
      required: [id, name]
      properties: &meProperties
        <<: *guestProperties
        aliases: {type: array, description: The ids of the guests who were merged into the caller, items: {type: string}}
    Transfer:
      type: object
      required: [code]
      properties: {code: {type: string}, expiresAt: &time {$ref: "#/components/schemas/Time"}}
    MergeOffers:
      type: object
      required: [offers]
      properties: {offers: {type: array, description: Oldest first, items: {$ref: "#/components/schemas/MergeOffer"}}}
    MergeOffer:
      type: object
      required: [player, name, games, days, streak, groups, otherDevices, recovery, passkeys, nameAfter]
      properties:
        player: {type: string}
        name: {type: string}
        games: {type: integer}
        days: {type: integer, description: The dates on which the guest played the daily}
        streak: {type: integer}
        groups: {type: array, description: Their names, items: {type: string}}
        otherDevices: {type: integer, description: "A merge signs these out, and ends the recovery code and the passkeys"}
        recovery: {type: boolean}
        passkeys: {type: integer}
        nameLockedUntil: *time
        nameAfter: {type: string, description: What the caller would be called}
    Merge:
      type: object
      description: It has the player of an offer, or else the other guest's token.
      properties: {player: {type: string}, token: {type: string}}
    Merged:
      type: object
      required: [id, name, finished]
      properties: {<<: *meProperties, finished: {type: boolean, description: False while the server still has some of it to move}}
    Account:
      type: object
      required: [passkeys, devices]
      properties:
        recoveryMadeAt: *time
        passkeys: {type: array, items: {$ref: "#/components/schemas/Passkey"}}
        devices: {type: array, description: "The caller's own, and then the others from the latest used", items: {$ref: "#/components/schemas/Device"}}
    Device:
      type: object
      required: [id]
      properties:
        id: {type: string}
        label: {type: string, example: Safari on iPhone}
        signedInAt: *time
        usedAt: *time
        current: {type: boolean, description: Whether it is the caller's own}
    Recovery:
      type: object
      required: [code]
      properties: {code: {type: string, example: 7KQ2M-X9T4B-0DWHR-5NZ8C-J3VFA-6YPGE}}
    Passkey:
      type: object
      required: [id, site, madeAt]
      properties:
        id: {type: string}
        label: {type: string, description: The device on which it was made}
        site: {type: string, description: The host name at which it works}
        madeAt: *time
        usedAt: *time
    PasskeyChallenge:
      type: object
      required: [challenge, site, timeoutMs]
      properties:
        challenge: &bytes {type: string, description: Bytes in base64url with no padding}
        site: {type: string, description: The relying party's id}
        timeoutMs: {type: integer}
        user: *bytes
        algorithms: {type: array, description: For a new passkey; COSE identifiers, items: {type: integer}}
        exclude: {type: array, description: The caller's credentials so far, items: *bytes}
    NewPasskey:
      type: object
      required: [credential, clientData, attestation]
      properties: {credential: *bytes, clientData: *bytes, attestation: *bytes}
    PasskeyProof:
      type: object
      required: [credential, clientData, authenticatorData, signature, user]
      properties: {credential: *bytes, clientData: *bytes, authenticatorData: *bytes, signature: *bytes, user: *bytes}
    Games:
      type: object
      required: [games]
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Game"}}
        next: {type: string, description: The following page's `before`; absent on the last page}
    Game:
      type: object
      required: [code, race, variant, kind, endedAt, home, elapsedMs, place, players]
      properties: &gameProperties
        code: {type: string, description: The watch code; with `race` it makes the game's permanent address}
        race: {type: integer}
        variant: {type: string}
        kind: {type: string, description: "What it counts for: solo, race, daily, challenge or practice. Later versions may add more"}
        endedAt: *time
        home: {type: integer}
        elapsedMs: {type: integer}
        place: {type: integer}
        players: {type: integer}
        won: {type: boolean, description: "First place with a card home where there was a rival, and otherwise a clear"}
        cleared: {type: boolean}
        hints: {type: integer}
        startHome: {type: integer}
        noMoves: {type: boolean, description: "The player never moved, so it counts in no statistics"}
        expired: {type: boolean, description: The server no longer keeps its result and replay}
    Summary:
      type: object
      description: statistics.md says how games are counted.
      required: [total, variants, kinds, months, timeZone, undated, uncounted]
      properties:
        total: &figures {$ref: "#/components/schemas/Figures"}
        variants: {type: array, items: {$ref: "#/components/schemas/VariantFigures"}}
        kinds: {type: array, items: {$ref: "#/components/schemas/KindFigures"}}
        months: {type: array, description: Oldest first, items: {$ref: "#/components/schemas/MonthFigures"}}
        timeZone: {type: string}
        undated: {type: integer, description: Games that are older than the list of games}
        uncounted: {type: integer, description: Practice and games without a move}
    Figures:
      type: object
      required: [played, won, cleared, helped, streak, bestStreak, bestHome]
      properties:
        played: {type: integer}
        won: {type: integer}
        cleared: {type: integer}
        helped: {type: integer, description: Games with hints or a head start}
        streak: {type: integer}
        bestStreak: {type: integer}
        averageHome: {type: number}
        bestHome: {type: integer}
        times: {$ref: "#/components/schemas/ClearTimes"}
    ClearTimes:
      type: object
      description: The times of the deals that were cleared without help, and the game that set the best.
      required: [bestMs, medianMs, variant]
      properties: {bestMs: {type: integer}, medianMs: {type: integer}, variant: {type: string}, code: {type: string}, race: {type: integer}}
    VariantFigures:
      type: object
      required: [variant, variantName, figures]
      properties: {variant: {type: string}, variantName: {type: string}, figures: *figures}
    KindFigures:
      type: object
      required: [figures]
      properties: {kind: {type: string, description: Absent for the undated games}, figures: *figures}
    MonthFigures:
      type: object
      required: [month, played, won]
      properties: {month: {type: string, description: As in 2026-01}, played: {type: integer}, won: {type: integer}, averageHome: {type: number}}
    Rivals:
      type: object
      required: [rivals]
      properties: {rivals: {type: array, description: The most raced first, items: {$ref: "#/components/schemas/Rival"}}}
    Rival:
      type: object
      required: [player, name, label, won, lost, lastAt]
      properties:
        player: {type: string}
        name: {type: string}
        label: {type: string}
        program: *program
        won: {type: integer, description: Races in which the caller had the better place}
        lost: {type: integer}
        lastAt: *time
    Export:
      type: object
      required: [exportedAt, player, groups, seasons, statistics, nights, days, challenges, games, appearances]
      properties:
        exportedAt: *time
        player: {$ref: "#/components/schemas/ExportedPlayer"}
        groups: {type: array, items: {$ref: "#/components/schemas/Group"}}
        seasons: {type: array, description: Those that the player named or finished, items: {$ref: "#/components/schemas/ExportedSeason"}}
        statistics: {$ref: "#/components/schemas/Statistics"}
        slips: {type: array, items: {$ref: "#/components/schemas/Slip"}}
        nights: {type: array, items: {$ref: "#/components/schemas/ExportedNight"}}
        days: {type: array, description: The dates of daily attempts, items: {$ref: "#/components/schemas/ExportedDay"}}
        challenges: {type: array, description: Those made or begun, items: {$ref: "#/components/schemas/ExportedChallenge"}}
        games: {type: array, description: Newest first, items: {$ref: "#/components/schemas/ExportedGame"}}
        appearances: {type: array, description: Races that name the player as a watcher or a ghost, items: {$ref: "#/components/schemas/Appearance"}}
    NewChallenge:
      type: object
      required: [name, deals, closesAt]
      properties:
        name: {type: string, description: 64 characters at most}
        deals: {type: integer, minimum: 1, maximum: 20}
        closesAt: *time
        variant: {type: string, description: One of the named variants}
        best: {type: integer, description: How many of a player's deals count; all unless set}
        group: {type: string, description: A group that the caller organises}
        membersOnly: {type: boolean}
    Closing:
      type: object
      description: It has a later closing time, or else `now`.
      properties: {closesAt: *time, now: {type: boolean}}
    Challenge:
      type: object
      required: [id, name, maker, variant, variantName, goal, deals, best, now, opensAt, closesAt, rounds, entrants, table]
      properties:
        id: {type: string}
        name: {type: string}
        maker: {$ref: "#/components/schemas/Named"}
        variant: {type: string}
        variantName: {type: string}
        goal: {type: integer}
        deals: {type: integer}
        best: {type: integer}
        now: *time
        opensAt: *time
        closesAt: *time
        over: {type: boolean, description: "It has closed and its last attempt has ended, so the table is final and the deals are open"}
        group: {type: string, description: Shown only to its members}
        membersOnly: {type: boolean}
        rounds: {type: array, description: The deals, items: {$ref: "#/components/schemas/ChallengeRound"}}
        entrants: {type: integer}
        table: {type: array, description: Best first, items: {$ref: "#/components/schemas/ChallengeRow"}}
        you: {$ref: "#/components/schemas/ChallengeRow"}
        manages: {type: boolean, description: "The caller may extend it, close it and remove entries"}
        refusal: {$ref: "#/components/schemas/Error"}
    ChallengeRound:
      type: object
      required: [deal, played]
      properties:
        deal: {type: integer}
        played: {type: integer, description: The attempts that have ended}
        commitment: {type: string, description: Absent until the deal has been prepared}
        difficulty: {type: string}
        seed: {type: string, description: Present once the challenge is over}
        salt: {type: string}
        attempt: {$ref: "#/components/schemas/ChallengeAttempt"}
    ChallengeAttempt:
      type: object
      required: [home, elapsedMs]
      properties: {code: {type: string, description: While its room lasts}, running: {type: boolean}, home: {type: integer}, elapsedMs: {type: integer}}
    ChallengeRow:
      type: object
      required: [place, player, name, label, played, points, results]
      properties:
        place: {type: integer, description: Level rows share one}
        player: {type: string}
        name: {type: string}
        label: {type: string}
        program: *program
        played: {type: integer}
        points: {type: number, description: "The sum of the best deals', to two decimals"}
        results: {type: array, items: {$ref: "#/components/schemas/DealResult"}}
    DealResult:
      type: object
      required: [deal, home, elapsedMs, points]
      properties:
        deal: {type: integer}
        home: {type: integer}
        elapsedMs: {type: integer}
        points: {type: number, description: "The share of the others who played it that the player beat, out of 100"}
        dropped: {type: boolean, description: It isn't among the player's best}
    ChallengePart:
      type: object
      description: Which deal of which challenge a game is at. Until that opens, its room has neither `seed` nor `sealedUntil`.
      required: [id, deal]
      properties: {id: {type: string}, deal: {type: integer}}
    Waiting:
      type: object
      required: [now, nextDayAt, playedToday, streak, challenges]
      properties:
        now: *time
        nextDayAt: *time
        playedToday: {type: boolean, description: One of today's daily deals has been begun}
        streak: {type: integer}
        challenges: {type: array, description: "Those with a deal left or under way, the soonest to close first", items: {$ref: "#/components/schemas/OwnChallenge"}}
        night: {$ref: "#/components/schemas/Listing"}
    OwnChallenges:
      type: object
      required: [challenges]
      properties: {challenges: {type: array, items: {$ref: "#/components/schemas/OwnChallenge"}}}
    OwnChallenge:
      type: object
      description: It leaves the entrants uncounted.
      required: [kind, id, name, variantName, rounds, opensAt, entrants, begun]
      properties: &ownChallenge
        kind: {type: string}
        id: {type: string}
        name: {type: string}
        variantName: {type: string}
        rounds: {type: integer}
        opensAt: *time
        closesAt: *time
        over: {type: boolean}
        membersOnly: {type: boolean}
        repeats: {type: string, description: The challenge that it runs again}
        entrants: {type: integer}
        winners: {type: array, items: {$ref: "#/components/schemas/Named"}}
        made: {type: boolean}
        begun: {type: integer, description: The deals that the player has begun}
        removed: {type: boolean}
        running: {type: string, description: The code of an attempt that hasn't ended}
    ExportedChallenge:
      type: object
      required: [kind, id, name, variantName, rounds, opensAt, entrants, begun, results]
      properties: {<<: *ownChallenge, results: {type: array, items: {$ref: "#/components/schemas/ExportedResult"}}}
    ExportedResult:
      type: object
      required: [deal, home, elapsedMs]
      properties: {deal: {type: integer}, home: {type: integer}, elapsedMs: {type: integer}}
    ExportedPlayer:
      type: object
      required: [id]
      properties:
        id: {type: string}
        name: {type: string}
        namedAt: *time
        nameLockedUntil: *time
        aliases: {type: array, description: The ids of merged guests, items: {type: string}}
        account: {$ref: "#/components/schemas/Account"}
    ExportedDay:
      type: object
      required: [date, entries]
      properties: {date: {type: string}, entries: {type: array, items: {$ref: "#/components/schemas/ExportedEntry"}}}
    ExportedEntry:
      type: object
      required: [variant, home, elapsedMs]
      properties: {variant: {type: string}, home: {type: integer}, elapsedMs: {type: integer}, struck: {type: boolean}}
    ExportedGame:
      type: object
      required: [code, race, variant, kind, endedAt, home, elapsedMs, place, players]
      properties:
        <<: *gameProperties
        result: {$ref: "#/components/schemas/Standing"}
        sealed: {type: boolean, description: "Set while the deal is secret. The game then has no seed, record or times"}
        sealedUntil: {type: integer, format: int64, description: When a daily deal opens}
        seed: {type: string}
        record: {type: string}
        times: {type: array, description: Milliseconds from the deal to each move, items: {type: integer}}
        damaged: {type: boolean}
    Appearance:
      type: object
      required: [endedAt, name]
      properties:
        code: {type: string, description: "The watch code. A ghost's appearance has none, as that game is someone else's"}
        race: {type: integer}
        endedAt: *time
        name: {type: string}
        ghost: {type: boolean}
    Deleted:
      type: object
      required: [id]
      properties: {id: {type: string}}
    Keeping:
      type: object
      required: [guestSeconds, roomSeconds, logSeconds]
      properties:
        guestSeconds: {type: integer, description: From the last visit of a guest with no recovery code or passkey}
        roomSeconds: {type: integer, description: From a room's last change}
        logSeconds: {type: integer, description: A finished race's log lasts this long once everyone has left}
        resultSeconds: {type: integer, description: Absent if results are kept for good}
    Upload:
      type: object
      required: [id, record, elapsedMs, endedAt]
      properties:
        id: {type: string, description: A UUID of the client's own}
        record: {type: string, description: A record's text}
        elapsedMs: {type: integer, minimum: 0, description: The game's clock when it ended}
        endedAt: {type: integer, format: int64, description: Unix milliseconds. One in the future or before 2020 becomes the time of arrival}
        times: {type: array, items: {type: integer}, description: "The game's clock at each move, never going back or past `elapsedMs`. Moves in a row with the same time are one turn"}
        hints: {type: integer, minimum: 0}
        startHome: {type: integer, minimum: 0, description: The record's moves are an opening until so many cards are home}
        proven: {type: boolean}
        difficulty: {$ref: "#/components/schemas/Difficulty"}
        sentAs: {type: array, maxItems: 16, items: {type: string}, description: Other guests as whom this game was sent without an answer}
    Uploaded:
      type: object
      required: [code]
      properties: {code: {type: string, description: The watch code; the game is race 1 there}}
    Question:
      type: object
      required: [record]
      properties:
        record: {type: string, description: "A record's text: the rules, the seed and every move so far"}
    SeedOrder:
      type: object
      properties:
        variant: {type: string}
        rules: {$ref: "#/components/schemas/Rules"}
        difficulty: {$ref: "#/components/schemas/Difficulty"}
        endgame: {type: boolean, description: Asks for each deal's `opening`}
        count: {type: integer, minimum: 1, maximum: 20, default: 1}
    Seeds:
      type: object
      required: [deals]
      properties: {deals: {type: array, items: {$ref: "#/components/schemas/SoloDeal"}}}
    SoloDeal:
      type: object
      required: [seed, proven]
      properties:
        seed: {$ref: "#/components/schemas/Seed"}
        opening: {type: array, description: The first moves of a line that wins; up to half the pack home, items: {type: string}}
        proven: {type: boolean}
        difficulty: {$ref: "#/components/schemas/Difficulty"}
    RecentRaces:
      type: object
      required: [races]
      properties: {races: {type: array, items: {$ref: "#/components/schemas/RecentRace"}}}
    RecentRace:
      type: object
      required: [code, race, variant, variantName, endedAt, players, goal, result]
      properties:
        code: {type: string}
        race: {type: integer}
        variant: {type: string}
        variantName: {type: string}
        daily: &date {$ref: "#/components/schemas/Date"}
        endedAt: *time
        players: {type: integer}
        goal: {type: integer}
        result: &standing {$ref: "#/components/schemas/Standing"}
    Statistics:
      type: object
      required: [variants]
      properties: {variants: {type: array, items: {$ref: "#/components/schemas/VariantStatistics"}}}
    VariantStatistics:
      type: object
      required: [variant, variantName, played, won, bestHome]
      properties:
        variant: {type: string}
        variantName: {type: string}
        played: {type: integer, description: Finished games in which the player made a move}
        won: {type: integer, description: Deals cleared}
        bestMs: &ms {type: integer, format: int64}
        bestHome: {type: integer}

    VariantChoice:
      type: object
      properties: {variant: {type: string, default: forty-and-eight}}
    MatchChoice:
      type: object
      properties:
        variant: {type: string, default: forty-and-eight}
        startHome: {type: integer, minimum: 0, description: "An endgame of five minutes, with others who asked for as many cards home; the page asks for half the pack"}
        bots: {type: boolean, description: Seats bots near the caller's level if nobody else comes within ten seconds}
    NewRoom:
      type: object
      description: protocol.md gives the defaults. `ghost`, `carryOn` and `playFrom` each stand alone.
      properties:
        variant: {type: string, description: An id or shown name; `custom` needs `rules`}
        rules: *rules
        seed: {type: string, description: Makes a known deal}
        preset: &preset {$ref: "#/components/schemas/Preset"}
        seats: {type: integer, minimum: 1, maximum: 100, description: One is solo play}
        limitSeconds: {type: integer, minimum: 0, maximum: 86400}
        countdownSeconds: {type: integer, minimum: 0, maximum: 60}
        format: &format {$ref: "#/components/schemas/Format"}
        target: {type: integer, description: Cards home that finish a first-to race}
        lastCallSeconds: {type: integer, minimum: 0, maximum: 3600}
        proven: {type: boolean, description: Ask for a deal with a known win}
        difficulty: {type: string, enum: [easy, medium, hard, ""]}
        hints: {type: boolean}
        hintsEach: {type: integer, minimum: 0, maximum: 1000, description: The hints that each player may take in a race; 0 turns `hints` off}
        unlimitedHints: {type: boolean, description: Lifts that limit}
        spectatorChat: {type: boolean}
        locked: {type: boolean}
        raceBot: {type: boolean, description: Seats a bot near the caller's level and starts the race}
        startHome: {type: integer, minimum: 0, description: "Everyone's head start, in cards home; less than the goal"}
        evenOut: {type: boolean, description: Gives each player their `proposedStart` after every race}
        boards: {type: string, enum: [live, fair, ""], description: "Whether watched boards wait for the slowest racer; the preset's own if absent or empty"}
        ghost: {$ref: "#/components/schemas/Run"}
        carryOn: {$ref: "#/components/schemas/Run"}
        playFrom: {$ref: "#/components/schemas/Point"}
    Point:
      type: object
      description: The position after the first `after` moves of a player's record, in a finished race.
      required: [code, race, player, after]
      properties: &pointProperties
        code: {type: string}
        race: {type: integer}
        player: {type: string}
        after: {type: integer, minimum: 0}
    Slip:
      type: object
      required: [code, race, player, after, variantName, endedAt, home]
      properties:
        <<: *pointProperties
        variantName: {type: string}
        endedAt: *time
        home: {type: integer, description: The cards home in that position}
        won: {type: boolean, description: The player has since won the deal in practice}
    Slips:
      type: object
      required: [slips]
      properties: {slips: {type: array, items: {$ref: "#/components/schemas/Slip"}}}
    Run:
      type: object
      description: One player's game in a finished race. `carryOn` takes the caller's own.
      required: [code, race]
      properties: {code: {type: string}, race: {type: integer}, player: {type: string}}
    Admission:
      type: object
      description: "`refusal` is what the room's socket would answer, and is absent if the caller would be seated."
      properties: {refusal: {$ref: "#/components/schemas/Error"}}
    RoomList:
      type: object
      required: [rooms]
      properties: {rooms: {type: array, items: {$ref: "#/components/schemas/Room"}}}
    Room:
      type: object
      required: [code, watchCode, phase, race, variant, variantName, rules, settings, host, players, watchers, spectators, goal]
      properties:
        code: {type: string, description: The watch code for those who came by it}
        watchCode: {type: string, description: Works wherever a code does and gives no seat}
        phase: {type: string, enum: [lobby, countdown, racing, finished]}
        race: {type: integer, minimum: 1}
        variant: {type: string}
        variantName: {type: string}
        rules: *rules
        settings: {$ref: "#/components/schemas/Settings"}
        public: {type: boolean}
        host: {type: string}
        standInFor: {type: string, description: The member whose room it is; present while they are away and `host` has their role}
        players: {type: array, description: In joining order, items: {$ref: "#/components/schemas/Player"}}
        watchers: {type: array, description: In the room but not in this race, items: {$ref: "#/components/schemas/Player"}}
        spectators: {type: integer}
        goal: {type: integer, description: Cards home that finish a player's race}
        countdownAt: *time
        botsAt: *time
        dealAt: *time
        endsAt: *time
        lastCall: {type: boolean}
        endReason: &reason {$ref: "#/components/schemas/Reason"}
        noLine: {type: boolean, description: "The last start was called off, as no win was found to take head starts from"}
        proven: {type: boolean, description: From the countdown on; whether a win is known}
        difficulty: &difficulty {$ref: "#/components/schemas/Difficulty"}
        known: {type: boolean, description: The seed was chosen or revealed before the race}
        commitment: {type: string, pattern: "^[0-9a-f]{64}$", description: "SHA-256 of SEED:SALT"}
        seed: &seed {$ref: "#/components/schemas/Seed"}
        salt: {type: string}
        sealedUntil: *time
        challenge: {$ref: "#/components/schemas/ChallengePart"}
        daily: *date
        practiceOf: {type: string, format: date, description: The day whose deal an unranked game is on}
        unranked: {type: boolean}
        ghosts: {type: array, items: {$ref: "#/components/schemas/Ghost"}}
        night: {$ref: "#/components/schemas/RoomNight"}
        standings: {type: array, description: Once finished; best first, items: *standing}
    Settings:
      type: object
      description: Zero seconds means none.
      required: [preset, seats, limitSeconds, countdownSeconds, format, lastCallSeconds, proven, hints, spectatorChat, locked]
      properties:
        preset: *preset
        seats: {type: integer}
        limitSeconds: {type: integer}
        countdownSeconds: {type: integer}
        format: *format
        target: {type: integer}
        lastCallSeconds: {type: integer}
        proven: {type: boolean}
        difficulty: *difficulty
        hints: {type: boolean}
        hintsEach: {type: integer, description: "Each player's limit in a race, where there are `hints`; absent if they are unlimited"}
        spectatorChat: {type: boolean}
        locked: {type: boolean}
        startHome: {type: integer, description: "Everyone's head start, in cards home"}
        evenOut: {type: boolean}
        boards: {type: string, enum: [live, fair], description: "Those in force; always `fair` in a public room and on a sealed deal"}
    Player:
      type: object
      required: [id, name, label, home, best, online, wins, points]
      properties:
        id: {type: string}
        name: {type: string}
        label: {type: string, description: The name; numbered where two are alike}
        home: {type: integer, description: Cards home now}
        best: {type: integer, description: The most ever home}
        online: {type: boolean}
        ready: {type: boolean}
        bot: *difficulty
        program: *program
        hints: {type: integer, description: Those taken in this race; only where `hintsEach` limits them}
        waiting: {type: boolean, description: Came too late and plays the next race}
        outcome: &outcome {$ref: "#/components/schemas/Outcome"}
        elapsedMs: *ms
        reason: *reason
        place: {type: integer, minimum: 1, description: From the deal on; where a racer would stand if the race ended now}
        bestMs: {type: integer, format: int64, description: Only in a room with ghosts; from the deal until `best` was first reached}
        gone: {type: string, description: "For a racer who is out of the room: left or removed"}
        idleUntil: *time
        wins: {type: integer}
        points: {type: integer, description: Rivals beaten in this room's races}
        startHome: &startHome {type: integer, description: "The player's head start, in cards home"}
        handicapped: {type: boolean, description: The head start is the player's own and not the room's}
        proposedStart: {type: integer, description: Only in a lobby; the head start that would even the room out}
    Standing:
      type: object
      required: [place, player, name, label, home, elapsedMs, outcome, moves, hints]
      properties:
        place: {type: integer, minimum: 1}
        player: {type: string}
        name: {type: string}
        label: {type: string}
        home: {type: integer, description: The most cards ever home}
        elapsedMs: {type: integer, format: int64, description: From the deal until that count was first reached}
        outcome: *outcome
        reason: *reason
        startHome: *startHome
        moves: {type: integer, description: Those of a head start don't count}
        hints: {type: integer}
        bot: *difficulty
        program: *program
    Ghost:
      type: object
      required: [name, marks]
      properties:
        name: {type: string}
        marks: {type: array, description: Milliseconds from the deal until each count of cards was first home, items: *ms}

    Replay:
      type: object
      required: [room, layout, games]
      properties:
        room: {$ref: "#/components/schemas/Room"}
        layout: {$ref: "#/components/schemas/Layout"}
        games: {type: array, description: In the order of the standings, items: {$ref: "#/components/schemas/PlayedGame"}}
    Layout:
      type: object
      required: [tableau, stock]
      properties:
        tableau: {type: array, description: Each column from bottom to top, items: {type: array, items: {$ref: "#/components/schemas/Card"}}}
        stock: {type: array, description: First drawn first, items: {$ref: "#/components/schemas/Card"}}
    PlayedGame:
      type: object
      required: [player, turns]
      properties: {player: {type: string}, turns: {type: array, items: {$ref: "#/components/schemas/TimedTurn"}}}
    TimedTurn:
      type: object
      description: An accepted move message, with its time from the deal and the cards home after it.
      required: [ms, moves, home]
      properties: {ms: *ms, moves: &moves {$ref: "#/components/schemas/Moves"}, home: {type: integer}}
    Advice:
      type: object
      required: [found, moves, seq, after]
      properties:
        found: {type: boolean, description: False means that nothing was found in time; not that nothing exists}
        moves: *moves
        seq: {type: integer, description: The move message that a hint or an outlook follows}
        after: {type: integer, description: How many of the record's moves come before a review's}
        reasons: {type: array, items: {type: string}, description: "For each move of a hint, a sentence that says what it is for"}
        moment: {$ref: "#/components/schemas/Moment"}
        unfinished: {type: boolean, description: "The time for a review or a solution ran out, so there is no `moment`. Asked for again, a review goes on from there"}
    Moment:
      type: object
      description: The move after which a review finds no more wins. It is absent if a win is found from where the game stopped.
      required: [played, better, reason, home]
      properties:
        played: {type: string}
        better: {type: string, description: The first of the review's moves}
        reason: {type: string, description: What the better move is for}
        home: {type: integer, description: The cards home before either move}
        cause: {type: string, enum: [slip, luck], description: "`slip` if the player that doesn't peek wins from there; absent if the review could not tell"}

    DayChoice:
      type: object
      properties: {variant: {type: string, default: forty-and-eight}, date: *date}
    Daily:
      type: object
      description: "`first` and `today` are the ends of the archive, and `nextAt` is when today ends. `seed`, `salt` and a winning `line` come from `closesAt` on."
      required: [date, variant, variantName, rules, goal, first, today, now, nextAt, closesAt, entries, leaderboard, histogram]
      properties:
        date: *date
        variant: {type: string}
        variantName: {type: string}
        rules: *rules
        goal: {type: integer, description: The cards in the deal}
        first: *date
        today: *date
        now: *time
        nextAt: *time
        commitment: {type: string, description: Absent while the deal is being prepared}
        difficulty: *difficulty
        closesAt: *time
        seed: *seed
        salt: {type: string}
        line: *moves
        entries: {type: integer, description: The length of the whole leaderboard}
        leaderboard: {type: array, items: &entry {$ref: "#/components/schemas/DailyEntry"}}
        histogram: {type: array, description: The last bar is the clears, items: {$ref: "#/components/schemas/DailyBar"}}
        botMarks: {type: array, description: Marks to beat; absent until they have been worked out, items: {$ref: "#/components/schemas/BotMark"}}
        attempt: {$ref: "#/components/schemas/DailyAttempt"}
        you: *entry
        neighbours: {type: array, description: The places around the caller's; theirs included, items: *entry}
        practice: {type: string, description: The room of the caller's latest practice until its game is over}
        carriedOn: {type: string, description: The same for a game that carries on from their attempt}
    DailyEntry:
      type: object
      description: "`label` is the name, numbered where two in the same answer look alike."
      required: [place, player, name, label, home, elapsedMs]
      properties: {place: {type: integer}, player: {type: string}, name: {type: string}, label: {type: string}, program: *program, home: {type: integer}, elapsedMs: *ms}
    BotMark:
      type: object
      description: What a bot reached on a daily deal, at its usual pace and within the time limit.
      required: [bot, home, elapsedMs]
      properties: {bot: *difficulty, home: {type: integer}, elapsedMs: *ms}
    DailyBar:
      type: object
      description: The number of entries with a range of cards home.
      required: [from, to, count]
      properties: {from: {type: integer}, to: {type: integer}, count: {type: integer}}
    DailyAttempt:
      type: object
      description: The caller's ranked room. Its date is yesterday's while it runs past midnight.
      required: [code, date, running]
      properties: {code: {type: string}, date: *date, running: {type: boolean}, struck: {type: boolean}}
    Calendar:
      type: object
      required: [month, streak, bestStreak, daysPlayed, days]
      properties:
        month: {type: string}
        streak: {type: integer, description: Days in a row up to today or yesterday with a ranked attempt at any variant}
        bestStreak: {type: integer}
        daysPlayed: {type: integer}
        days: {type: array, items: {$ref: "#/components/schemas/CalendarDay"}}
    CalendarDay:
      type: object
      description: A day with an attempt. It has a place if there is an entry for the variant asked for.
      required: [date, home, elapsedMs]
      properties: {date: *date, place: {type: integer}, home: {type: integer}, elapsedMs: *ms}
    Group:
      type: object
      required: [id, name, size, founder]
      properties: {id: {type: string}, name: {type: string}, size: {type: integer}, founder: {type: string}}
    Listing:
      type: object
      description: A challenge or a match night, as a list shows it
      required: [kind, id, name, variantName, rounds, opensAt, entrants]
      properties:
        kind: {type: string, description: "`challenge` or `night`; later versions may add more"}
        id: {type: string, description: A challenge's id or a night's watch code}
        name: {type: string}
        variantName: {type: string}
        rounds: {type: integer, description: A challenge's deals or a night's rounds}
        opensAt: *time
        closesAt: *time
        over: {type: boolean, description: Its table is final}
        membersOnly: {type: boolean}
        repeats: {type: string, description: The challenge that it runs again}
        entrants: {type: integer}
        winners: {type: array, description: Up to ten who share first place, items: {$ref: "#/components/schemas/Named"}}
    Club:
      type: object
      required: [id, name, size, founder, now, members, unfinished, past, seasons]
      properties:
        id: {type: string}
        name: {type: string}
        size: {type: integer}
        founder: {type: string}
        now: *time
        invitation: {type: string, description: For members; absent until the first link has been replaced}
        members: {type: array, description: In joining order, items: {$ref: "#/components/schemas/GroupMember"}}
        removed: {type: array, description: All of them for an organiser; for anyone else only themselves, items: {$ref: "#/components/schemas/Named"}}
        unfinished: {type: array, description: What is open or coming; soonest first, items: {$ref: "#/components/schemas/Listing"}}
        again: {type: string, description: The id of the latest challenge in past; absent once it has been run again}
        past: {$ref: "#/components/schemas/EventPage"}
        seasons: {$ref: "#/components/schemas/SeasonPage"}
    GroupMember:
      type: object
      required: [player, name, label]
      properties: {player: {type: string}, name: {type: string}, label: {type: string}, program: *program, organiser: {type: boolean}}
    EventPage:
      type: object
      required: [events]
      properties: {events: {type: array, items: {$ref: "#/components/schemas/Listing"}}, next: {type: integer}}
    SeasonPage:
      type: object
      required: [seasons]
      properties: {seasons: {type: array, items: {$ref: "#/components/schemas/Season"}}, next: {type: integer}}
    SeasonTerms:
      type: object
      properties:
        name: {type: string}
        from: {type: string, format: date, description: Its first day in its time zone}
        to: {type: string, format: date, description: Its last day}
        timeZone: {type: string, description: An IANA name; UTC unless given}
        best: {type: integer, minimum: 0, maximum: 120, description: How many of a member's results count; with 0 all do}
    Season:
      type: object
      required: [id, name, from, to, timeZone, best, startsAt, endsAt]
      properties: &seasonFields
        id: {type: string}
        name: {type: string}
        from: {type: string, format: date}
        to: {type: string, format: date}
        timeZone: {type: string}
        best: {type: integer}
        startsAt: *time
        endsAt: *time
        finished: {type: boolean, description: Its table will never change}
        champions: {type: array, items: {$ref: "#/components/schemas/Named"}}
    SeasonTable:
      type: object
      required: [id, name, from, to, timeZone, best, startsAt, endsAt, now, events, unfinished, table]
      properties:
        <<: *seasonFields
        group: {$ref: "#/components/schemas/Group"}
        mayOrganise: {type: boolean}
        now: *time
        events: {type: array, description: Those counted; earliest first, items: {$ref: "#/components/schemas/Listing"}}
        unfinished: {type: array, description: Those that will count once they are over, items: {$ref: "#/components/schemas/Listing"}}
        table: {type: array, items: {$ref: "#/components/schemas/SeasonRow"}}
    SeasonRow:
      type: object
      required: [player, name, label, place, points, results]
      properties:
        player: {type: string}
        name: {type: string}
        label: {type: string}
        program: *program
        place: {type: integer}
        points: {type: number}
        results: {type: array, items: {$ref: "#/components/schemas/SeasonResult"}}
    SeasonResult:
      type: object
      required: [event, points]
      properties:
        event: {type: integer, description: An index into the season's events}
        points: {type: number, description: The share of the field beaten; out of 100}
        dropped: {type: boolean, description: It isn't among the member's best}
    ExportedSeason:
      type: object
      required: [id, name]
      properties: {id: {type: string}, name: {type: string}, place: {type: integer}, points: {type: number}}
    GroupList:
      type: object
      required: [groups]
      properties: {groups: {type: array, items: {$ref: "#/components/schemas/Group"}}}
    GroupTables:
      type: object
      required: [id, name, size, founder, date, variant, goal, day, monday, week]
      properties:
        id: {type: string}
        name: {type: string}
        size: {type: integer}
        founder: {type: string}
        date: *date
        variant: {type: string}
        goal: {type: integer}
        day: {type: array, description: The members with an entry; placed within the group, items: *entry}
        monday: *date
        week: {type: array, description: Every member for the seven days from Monday, items: {$ref: "#/components/schemas/WeekTotal"}}
        removed: {type: array, description: Those who are kept out. The founder is told of all; anyone else only of themselves, items: {$ref: "#/components/schemas/Named"}}
    Named:
      type: object
      required: [player, name, label]
      properties: {player: {type: string}, name: {type: string}, label: {type: string}, program: *program}
    NewNight:
      type: object
      description: nights.md gives the defaults. A room's choices apply to every round; there is no seed, and there must be a time limit.
      required: [name, startsAt, rounds]
      properties:
        name: {type: string, maxLength: 64}
        startsAt: {type: integer, format: int64, description: At most 90 days ahead}
        rounds: {type: integer, minimum: 1, maximum: 20}
        breakSeconds: {type: integer, minimum: 5, maximum: 1800}
        group: {type: string, description: The id of a group that the caller organises}
        membersOnly: {type: boolean, description: Keeps the seats for that group's members}
        variant: {type: string}
        rules: *rules
        seed: {type: string, enum: [""]}
        preset: *preset
        seats: {type: integer, minimum: 2, maximum: 100}
        limitSeconds: {type: integer, minimum: 1, maximum: 3600}
        countdownSeconds: {type: integer, minimum: 0, maximum: 60}
        format: *format
        target: {type: integer}
        lastCallSeconds: {type: integer, minimum: 0, maximum: 3600}
        proven: {type: boolean}
        difficulty: {type: string, enum: [easy, medium, hard, ""]}
        hints: {type: boolean}
        hintsEach: {type: integer, minimum: 0, maximum: 1000}
        unlimitedHints: {type: boolean}
        spectatorChat: {type: boolean}
        locked: {type: boolean}
        startHome: {type: integer, minimum: 0}
        evenOut: {type: boolean}
        boards: {type: string, enum: [live, fair, ""]}
    RoomNight:
      type: object
      description: The match night that a room is for. Round N is race N. A finished race's own address has an empty `name`, and no `nextRoundAt` or `endedAt`.
      required: [name, startsAt, rounds, breakSeconds]
      properties:
        name: {type: string}
        startsAt: *time
        rounds: {type: integer}
        breakSeconds: {type: integer}
        membersOnly: {type: boolean}
        nextRoundAt: {type: integer, format: int64, description: When the break ends}
        endedAt: &nightEnded {type: integer, format: int64, description: Present once the table is final}
    Night:
      type: object
      required: [id, name, startsAt, rounds, breakSeconds, variant, variantName, settings, played, table]
      properties:
        id: {type: string, description: The room's watch code}
        name: {type: string}
        startsAt: *time
        rounds: {type: integer}
        breakSeconds: {type: integer}
        membersOnly: {type: boolean}
        variant: {type: string}
        variantName: {type: string}
        settings: {$ref: "#/components/schemas/Settings"}
        played: {type: integer, description: The finished rounds}
        endedAt: *nightEnded
        seated: {type: integer, description: How many have a seat; absent once it is over}
        code: {type: string, description: "Gives a seat. Sent until it is over, to those who asked by it, have a seat, or are in its group"}
        group: {type: string, description: The group's id; sent only to its members}
        table: {type: array, description: Best first. Once it is over those in first place are the champions, items: {$ref: "#/components/schemas/NightRow"}}
    NightRow:
      type: object
      required: [place, player, name, label, points, scores]
      properties:
        place: {type: integer, description: Level rows share one}
        player: {type: string}
        name: {type: string}
        label: {type: string}
        program: *program
        points: {type: number}
        scores: {type: array, description: The rounds that they played, items: {$ref: "#/components/schemas/NightScore"}}
    NightScore:
      type: object
      required: [round, points]
      properties: {round: {type: integer}, points: {type: number, description: The share of the others in the round that they beat; out of 100}}
    ExportedNight:
      type: object
      required: [id, name, startsAt]
      properties: {id: {type: string}, name: {type: string}, startsAt: *time, row: {$ref: "#/components/schemas/NightRow"}}
    WeekTotal:
      type: object
      required: [place, player, name, label, home, elapsedMs, days, clears]
      properties: {place: {type: integer}, player: {type: string}, name: {type: string}, label: {type: string}, program: *program, home: {type: integer}, elapsedMs: *ms, days: {type: integer}, clears: {type: integer}}
    Strike:
      type: object
      description: Strikes a player's entry, their name, or both.
      required: [player]
      properties: {player: {type: string}, entry: {$ref: "#/components/schemas/DayChoice"}, name: {type: boolean}}
    Struck:
      type: object
      required: [message]
      properties: {message: {type: string}}
