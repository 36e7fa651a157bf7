package api

import (
	"time"

	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/socket"
)

// Limits bound what anyone can ask of one server. Those by address are
// generous, because a school or a mobile network is one address.
type Limits struct {
	socket.Limits

	Connections, ConnectionsPerAddress             int
	BodyBytes, HeaderSeconds                       int
	MovesPerRace, TalkPerMinute, CommandsPerMinute int

	RoomsPerPlayer, WrongCodesPerPlayer                  int
	GuestsPerAddress, WrongCodesPerAddress               int
	RoomsPerAddress, ReadsPerAddress, GroupsPerAddress   int
	HintsPerPlayer, SearchesPerPlayer, AdvicePerAddress  int
	UploadsPerPlayer, UploadsPerAddress, SeedsPerAddress int
	HistoryPerPlayer, HistoryPerAddress                  int
	WrongSignIns, SignInsPerPlayer, CredentialsPerPlayer int
	ChallengeDealsPerPlayer, ChallengeDealsPerAddress    int
	ExportsPerPlayer, MergesPerAddress, Spectators       int
}

// Limit describes one field of Limits.
type Limit struct {
	Name, About string
	Default     int
	// Least is the smallest value with which the protocol's promises hold, where that is above 1.
	Least int
	Value *int
}

// Table lists the limits, pointing into l.
func (l *Limits) Table() []Limit {
	return []Limit{
		{"frame-bytes", "size of a WebSocket message", 16 << 10, 1 << 10, &l.FrameBytes},
		{"body-bytes", "size of a request's body", 16 << 10, 512, &l.BodyBytes},
		{"send-buffer-bytes", "frames waiting for one slow reader", 4 << 20, 16 << 10, &l.SendBufferBytes},
		{"header-seconds", "time for a request's headers, and again for its body", 10, 0, &l.HeaderSeconds},
		{"stall-seconds", "time that a reader may take nothing, or not answer a ping", 30, 0, &l.StallSeconds},
		{"moves-per-message", "moves in one message", 256, 64, &l.MovesPerMessage},
		{"moves-per-race", "one player's moves in a race, undone ones included", 20_000, 0, &l.MovesPerRace},
		{"messages-per-second", "one person's messages, in bursts of 15 seconds' worth", 100, 0, &l.MessagesPerSecond},
		{"commands-per-minute", "one player's seats taken and changes to rooms, resigning aside", 240, 0, &l.CommandsPerMinute},
		{"watches-per-minute", "changes of the boards that one person follows", 240, 0, &l.WatchesPerMinute},
		{"talk-per-minute", "chat lines and reactions of one person", 30, 0, &l.TalkPerMinute},
		{"rooms-per-player", "rooms and rematches opened by one player in an hour, where large ones count as several", 600, 0, &l.RoomsPerPlayer},
		{"sockets-per-player", "one player's open sockets", 32, 0, &l.SocketsPerPlayer},
		{"openings-per-player", "sockets opened by one player in a minute", 600, 0, &l.OpeningsPerPlayer},
		{"wrong-codes-per-player", "wrong room codes from one player in a minute", 30, 0, &l.WrongCodesPerPlayer},
		{"hints-per-player", "hints for one player in a minute", 300, 0, &l.HintsPerPlayer},
		{"searches-per-player", "solutions, reviews and outlooks for one player in a minute", 20, 0, &l.SearchesPerPlayer},
		{"uploads-per-player", "solo games sent by one player in an hour, where each 1,000 moves count as one more", 2000, 0, &l.UploadsPerPlayer},
		{"history-per-player", "summaries, rivals, filtered lists and CSVs for one player in a minute, where each 1,000 games read count as one more", 300, 0, &l.HistoryPerPlayer},
		{"sign-ins-per-player", "sign-ins as one player, by recovery code or passkey, in a minute", 60, 0, &l.SignInsPerPlayer},
		{"credentials-per-player", "recovery codes and passkeys made by one player in a minute", 30, 0, &l.CredentialsPerPlayer},
		{"wrong-sign-ins", "wrong tries from one address in a minute at one player's recovery code, and again at nobody's or with a passkey", 20, 0, &l.WrongSignIns},
		{"exports-per-player", "downloads of all of one player's data in an hour", 20, 0, &l.ExportsPerPlayer},
		{"challenge-deals-per-player", "deals in the challenges that one player makes in an hour, where removing an entry counts as one", 200, 0, &l.ChallengeDealsPerPlayer},
		{"guests-per-address", "new guests from one address in an hour", 10_000, 0, &l.GuestsPerAddress},
		{"rooms-per-address", "rooms and rematches opened from one address in an hour, where large ones count as several", 20_000, 0, &l.RoomsPerAddress},
		{"sockets-per-address", "open sockets from one address", 10_000, 0, &l.SocketsPerAddress},
		{"openings-per-address", "sockets opened from one address in a minute", 12_000, 0, &l.OpeningsPerAddress},
		{"frames-per-address", "frames read from one address in a second, guests' ordinary messages aside", 5000, 0, &l.FramesPerAddress},
		{"buffer-bytes-per-address", "frames waiting for one address's slow readers, and its half-sent messages", 16 << 20, 0, &l.BufferBytesPerAddress},
		{"connections-per-address", "open HTTP connections from one address", 1024, 0, &l.ConnectionsPerAddress},
		{"connections", "open HTTP connections in all", 4096, 0, &l.Connections},
		{"wrong-codes-per-address", "wrong room codes from one address in a minute", 300, 0, &l.WrongCodesPerAddress},
		{"reads-per-address", "results, replays and records read from one address in a minute", 3000, 0, &l.ReadsPerAddress},
		{"advice-per-address", "hints and searches for one address in a minute", 3000, 0, &l.AdvicePerAddress},
		{"groups-per-address", "groups and seasons read or changed from one address in a minute", 600, 0, &l.GroupsPerAddress},
		{"uploads-per-address", "solo games sent from one address in an hour, where each 1,000 moves count as one more", 20_000, 0, &l.UploadsPerAddress},
		{"history-per-address", "summaries, rivals, filtered lists and CSVs for one address in a minute, where each 1,000 games read count as one more", 3000, 0, &l.HistoryPerAddress},
		{"challenge-deals-per-address", "deals in the challenges made from one address in an hour, where removing an entry counts as one", 1000, 0, &l.ChallengeDealsPerAddress},
		{"merges-per-address", "merges of guests made or declined from one address in a minute", 120, 0, &l.MergesPerAddress},
		{"seeds-per-address", "orders for solo seeds from one address in a minute", 1200, 0, &l.SeedsPerAddress},
		{"spectators", "one room's spectators on one server", 5000, 0, &l.Spectators},
	}
}

// RoomQuota returns a new count of the rooms opened, which the API and the hub are to share.
func (l Limits) RoomQuota() ratelimit.Quota {
	return ratelimit.Quota{
		Guests:    ratelimit.New(l.RoomsPerPlayer, time.Hour, "You have opened too many rooms and rematches lately."),
		Addresses: ratelimit.New(l.RoomsPerAddress, time.Hour, "Too many rooms and rematches have been opened from your network lately."),
	}
}

// rates are the limits that are counted over time, each by guest or by address.
type rates struct {
	guests, playerCodes, addressCodes, reads, talk   *ratelimit.Keyed
	hints, searches, addressAdvice, groups, commands *ratelimit.Keyed

	signIns, wrongSignIns, credentials *ratelimit.Keyed

	seeds, exports, merges *ratelimit.Keyed
	uploads                ratelimit.Quota
	challengeDeals         ratelimit.Quota
	history                ratelimit.Quota
}

func newRates(l Limits) rates {
	return rates{
		guests:       ratelimit.New(l.GuestsPerAddress, time.Hour, "Too many guests have come from your network lately."),
		playerCodes:  ratelimit.New(l.WrongCodesPerPlayer, time.Minute, "You have tried too many wrong codes."),
		addressCodes: ratelimit.New(l.WrongCodesPerAddress, time.Minute, "Too many wrong codes have come from your network."),
		reads:        ratelimit.New(l.ReadsPerAddress, time.Minute, "Too many races have been read from your network."),
		commands:     ratelimit.New(l.CommandsPerMinute, time.Minute, "You are joining and changing rooms too fast."),
		talk:         ratelimit.New(l.TalkPerMinute, time.Minute, "You are chatting too fast."),

		hints:         ratelimit.New(l.HintsPerPlayer, time.Minute, "You have asked for too many hints."),
		searches:      ratelimit.New(l.SearchesPerPlayer, time.Minute, "You have asked the solver too often."),
		addressAdvice: ratelimit.New(l.AdvicePerAddress, time.Minute, "The solver has been asked too often from your network."),
		groups:        ratelimit.New(l.GroupsPerAddress, time.Minute, "Groups have been read too often from your network."),

		signIns:      ratelimit.New(l.SignInsPerPlayer, time.Minute, "You have signed in too often."),
		wrongSignIns: ratelimit.New(l.WrongSignIns, time.Minute, "Too many wrong tries to sign in have come from your network."),
		credentials:  ratelimit.New(l.CredentialsPerPlayer, time.Minute, "You have made too many recovery codes and passkeys."),

		exports: ratelimit.New(l.ExportsPerPlayer, time.Hour, "You have downloaded your data too often."),
		merges:  ratelimit.New(l.MergesPerAddress, time.Minute, "Too many guests have been merged from your network."),
		seeds:   ratelimit.New(l.SeedsPerAddress, time.Minute, "Too many deals have been asked for from your network."),
		history: ratelimit.Quota{
			Guests:    ratelimit.New(l.HistoryPerPlayer, time.Minute, "You have gone through your games too often."),
			Addresses: ratelimit.New(l.HistoryPerAddress, time.Minute, "Statistics have been read too often from your network."),
		},
		challengeDeals: ratelimit.Quota{
			Guests:    ratelimit.New(l.ChallengeDealsPerPlayer, time.Hour, "You have made or changed too many challenges lately."),
			Addresses: ratelimit.New(l.ChallengeDealsPerAddress, time.Hour, "Too many challenges have been made from your network lately."),
		},
		uploads: ratelimit.Quota{
			Guests:    ratelimit.New(l.UploadsPerPlayer, time.Hour, "You have sent too many games lately."),
			Addresses: ratelimit.New(l.UploadsPerAddress, time.Hour, "Too many games have been sent from your network lately."),
		},
	}
}
