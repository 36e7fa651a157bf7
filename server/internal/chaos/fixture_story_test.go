//go:build unix

package chaos

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"fortyrace/engine"
	"fortyrace/server"
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

// story has a few friends use all of the product, so that their store holds every kind of key and entry.
type story struct {
	*site
	facts facts
	// won is the deal of the daily, and of the races that are played to their end.
	won engine.Record

	// Eve is merged into Ann, Fay is deleted, the operator strikes Gus, and Hal is removed from the group.
	ann, ben, cat, dan, eve, fay, gus, hal visitor
	group, oldRoom                         string
	// lasting and current are paths whose answers are kept: anyone's for good, and Ann's for now.
	lasting, current []string
}

// tellStory leaves the site as its server was killed.
func tellStory(t *testing.T, at *site) facts {
	s := &story{site: at, won: wonDaily()}
	s.skew.Store(int64(-72 * time.Hour))
	plantDailyIn(t, s.open(), s.now())
	s.start()
	s.meet()
	s.raceOnce()
	s.playPastDaily()
	s.playChallenge()
	s.playNight()

	s.skipTo(-time.Minute)
	plantDailyIn(t, s.open(), s.now())
	s.start()
	s.leaveRaceRunning()
	s.skipTo(0)
	s.importFormat1()
	s.start()
	idle := s.idleInStrictRace()
	pair := s.playAsPair()
	s.raceAgain()
	s.findNoLine()
	s.quickMatch()
	s.playAlone()
	s.planNights()
	s.secureAccounts()
	idle.phase(protocol.Finished)

	doomed := s.guest("Ivy", false)
	s.facts.Deleting = doomed.Guest
	games := get[protocol.Games](s.ben, "/api/me/games").Games
	s.skipTo(0)
	st := s.open()
	s.fillPool(st)
	s.leaveJobs(st, games, doomed.Guest.ID)
	must(0, st.Close())

	s.start()
	s.leaveThingsOpen()
	s.noteAnswers()
	running := seatPair(t, pair)
	running.play(80)
	s.facts.Running, s.facts.Seq, s.facts.Left, s.facts.Written = running.code, 80/perMessage, running.left, time.Now().UTC()
	s.kill()
	return s.facts
}

func (s *story) date() string { return s.now().UTC().Format(time.DateOnly) }

func (s *story) meet() {
	for name, v := range map[string]*visitor{
		"Ann": &s.ann, "Bén 🂡": &s.ben, "=Cat": &s.cat, "Dan": &s.dan, "Eve": &s.eve, "Fay": &s.fay, "Gus": &s.gus, "Hal": &s.hal,
	} {
		*v = s.guest(name, name == "Dan")
	}
	s.group = post[protocol.Group](s.ann, "/api/daily/groups", protocol.Naming{Name: "Office"}).ID
	for _, v := range []visitor{s.ben, s.cat, s.eve, s.fay, s.gus, s.hal} {
		v.do(http.MethodPost, "/api/daily/groups/"+s.group+"/members", nil)
	}
	path := "/api/groups/" + s.group
	s.ann.do(http.MethodPost, path+"/organisers/"+s.ben.Guest.ID, nil)
	s.ben.do(http.MethodPatch, path, protocol.Naming{Name: "Fourth floor"})
	s.ann.do(http.MethodPost, path+"/invitation", nil)
	day := func(days int) string { return s.now().UTC().AddDate(0, 0, days).Format(time.DateOnly) }
	short := post[protocol.Season](s.ann, path+"/seasons", protocol.SeasonTerms{Name: "Opening cup", From: day(-1), To: day(1), TimeZone: "Europe/Paris"})
	long := post[protocol.Season](s.ben, path+"/seasons", protocol.SeasonTerms{Name: "The year", From: day(-1), To: day(300), Best: new(2)})
	s.lasting = append(s.lasting, "/api/seasons/"+short.ID)
	s.current = append(s.current, "/api/seasons/"+long.ID, path, path+"/events", path+"/seasons", "/api/daily/groups/"+s.group+"?date="+s.date())
}

func (s *story) playPastDaily() {
	line := s.won.Moves
	for i, v := range []visitor{s.ann, s.ben, s.dan, s.eve, s.fay, s.gus} {
		b := v.join(post[protocol.Room](v, "/api/daily/attempts", struct{}{}).Code)
		if b.play(line[:len(line)*(6-i)/6]); i > 0 {
			b.resign()
		}
	}
	path := "/api/daily?date=" + s.date()
	redistest.Await(s.t, "the daily's table and marks", func() bool {
		day := get[protocol.Daily](s.ann, path)
		return day.Entries == 6 && len(day.BotMarks) > 0
	})
	must(server.Strike(s.t.Context(), s.config(), protocol.Strike{Player: s.gus.Guest.ID, Entry: &protocol.DayChoice{Date: s.date()}, Name: true}))
	s.lasting = append(s.lasting, path, "/api/daily/runs/"+s.ann.Guest.ID+"?date="+s.date())
}

func (s *story) challenge(asked protocol.NewChallenge) (path string) {
	asked.ClosesAt = s.now().AddDate(0, 0, 30).UnixMilli()
	return "/api/challenges/" + post[protocol.Challenge](s.ann, "/api/challenges", asked).ID
}

func (v visitor) attempt(challenge string, deal, cards int) *tab {
	b := v.join(post[protocol.Room](v, fmt.Sprintf("%s/deals/%d/attempts", challenge, deal), struct{}{}).Code)
	b.dig(cards)
	return b
}

func (s *story) playChallenge() {
	path := s.challenge(protocol.NewChallenge{Name: "Two deals", Deals: 2, Best: 1, Group: s.group, MembersOnly: true})
	for i, v := range []visitor{s.ann, s.ben, s.fay, s.gus} {
		v.attempt(path, 1, 40-10*i).resign()
	}
	s.ben.attempt(path, 2, 20).resign()
	redistest.Await(s.t, "the challenge's table", func() bool { return len(get[protocol.Challenge](s.ann, path).Table) == 4 })
	s.ann.do(http.MethodDelete, path+"/entries/"+s.gus.Guest.ID, nil)
	s.ann.do(http.MethodPatch, path, protocol.Closing{Now: true})
	s.lasting = append(s.lasting, path, path+"/table.csv", path+"/deals/1/runs/"+s.ann.Guest.ID)
}

func (s *story) book(host visitor, in time.Duration, asked protocol.NewNight) protocol.Night {
	asked.StartsAt, asked.CountdownSeconds, asked.Proven = s.now().Add(in).UnixMilli(), new(0), new(false)
	return post[protocol.Night](host, "/api/nights", asked)
}

func playRound(round int, tabs ...*tab) {
	for i, b := range tabs {
		b.until(func(room protocol.Room) bool { return room.Race == round })
		b.seq = 0
		b.dig(30 - 10*i)
		b.resign()
	}
}

func (s *story) playNight() {
	night := s.book(s.ann, time.Hour, protocol.NewNight{Name: "Friday", Rounds: 2, BreakSeconds: 5, Group: s.group})
	tabs := []*tab{s.ann.join(night.Code), s.eve.join(night.Code), s.fay.join(night.Code)}
	tabs[0].send(protocol.Start{})
	playRound(1, tabs...)
	slices.Reverse(tabs)
	playRound(2, tabs...)
	s.lasting = append(s.lasting, "/api/nights/"+night.ID)
}

// raceOnce leaves a saved room whose log will have expired, with a watcher and a latecomer.
func (s *story) raceOnce() {
	s.oldRoom = post[protocol.Room](s.ann, "/api/rooms", protocol.Choices{Seed: new(s.won.Seed.String()), CountdownSeconds: new(0)}).Code
	ann, ben, cat := s.ann.join(s.oldRoom), s.ben.join(s.oldRoom), s.cat.join(s.oldRoom)
	cat.send(protocol.Sit{Watching: true})
	ann.until(func(room protocol.Room) bool { return len(room.Watchers) == 1 })
	ann.send(protocol.Start{})
	ben.play(s.won.Moves[:60])
	ann.play(s.won.Moves)
	ben.resign()
	s.hal.join(s.oldRoom)
	s.current = append(s.current, "/api/rooms/"+s.oldRoom)
}

// leaveRaceRunning starts a race that goes through an outage, and then ends because nobody comes back.
func (s *story) leaveRaceRunning() {
	code := post[protocol.Room](s.cat, "/api/rooms", protocol.Choices{CountdownSeconds: new(0), Proven: new(false), Boards: new(protocol.FairBoards)}).Code
	cat, dan := s.cat.join(code), s.dan.join(code)
	cat.send(protocol.Start{})
	cat.dig(20)
	dan.dig(10)
	dan.conn.Close()
	cat.until(func(room protocol.Room) bool { return !room.Players[1].Online })
}

func (s *story) idleInStrictRace() *tab {
	code := post[protocol.Room](s.ben, "/api/rooms", protocol.Choices{
		Preset: new(protocol.Strict), Format: new(protocol.FirstTo), Target: new(26), CountdownSeconds: new(0), Proven: new(false),
	}).Code
	ben, cat := s.ben.join(code), s.cat.join(code)
	ben.send(protocol.Start{})
	ben.dig(20)
	cat.dig(3)
	return ben
}

// raceAgain comes back to the saved room, and has its host and players do all that they can.
func (s *story) raceAgain() {
	ann := s.ann.join(s.oldRoom)
	ann.send(protocol.Rematch{SameDeal: true, Lobby: true})
	ann.until(func(room protocol.Room) bool { return room.Race == 2 })
	ben, fay, gus := s.ben.join(s.oldRoom), s.fay.join(s.oldRoom), s.gus.join(s.oldRoom)
	s.hal.join(s.oldRoom).send(protocol.Sit{Watching: true})
	ben.send(protocol.Rename{Name: "Ben"}, protocol.Ready{Ready: true})
	ann.until(func(room protocol.Room) bool { return room.Players[1].Ready })
	ann.send(
		protocol.Configure{Choices: protocol.Choices{HintsEach: new(3), EvenOut: new(true), LimitSeconds: new(600)}},
		protocol.Handicap{Player: s.ben.Guest.ID, StartHome: new(26)}, protocol.AddBot{Strength: protocol.Hard},
		protocol.Remove{Player: gus.Guest.ID}, protocol.Start{},
	)
	ann.play(s.won.Moves[:40])
	fay.play(s.won.Moves[:20])
	ben.dig(2)
	s.ann.do(http.MethodPost, "/api/rooms/"+s.oldRoom+"/hint", nil)
	ann.try("undo")
	ann.send(protocol.AddTime{Seconds: 300}, protocol.HandOver{Player: s.ben.Guest.ID})
	ben.until(func(room protocol.Room) bool {
		return room.Host == s.ben.Guest.ID && slices.ContainsFunc(room.Players, func(p protocol.Player) bool { return p.Bot != "" && p.Home > 0 })
	})
	ben.send(protocol.End{})
	ben.phase(protocol.Finished)
	s.hal.join(post[protocol.Room](s.hal, "/api/rooms", protocol.NewRoom{Ghost: &protocol.Run{Code: s.oldRoom, Race: 1, Player: s.ann.Guest.ID}}).Code)
}

// findNoLine asks for head starts on a deal that can't be won.
func (s *story) findNoLine() {
	rules := must(engine.ParseRules("decks=2 columns=6 rows=8 passes=1 build=suit takeback=no"))
	code := post[protocol.Room](s.dan, "/api/rooms", protocol.Choices{Rules: &rules, Seed: new("1"), StartHome: new(52)}).Code
	dan := s.dan.join(code)
	dan.send(protocol.Start{})
	dan.until(func(room protocol.Room) bool { return room.NoLine })
	s.current = append(s.current, "/api/rooms/"+code)
}

// quickMatch walks out on the bots that came, which calls the start off, and then asks for an endgame.
func (s *story) quickMatch() {
	dan := s.dan.join(post[protocol.Room](s.dan, "/api/match", protocol.MatchChoice{Bots: true}).Code)
	dan.phase(protocol.Countdown)
	dan.send(protocol.Leave{})
	s.dan.do(http.MethodPost, "/api/match", protocol.MatchChoice{StartHome: 52})
}

func (v visitor) upload(record engine.Record, more protocol.Upload) string {
	more.ID, more.Record, more.ElapsedMs, more.EndedAt = uuid.NewString(), record.String(), 1000*int64(len(record.Moves)), v.site.now().UnixMilli()
	return must(v.Upload(v.site.t.Context(), more))
}

// reviewSlip returns the moves that would have won. It asks again if the review ran out of time.
func (v visitor) reviewSlip(record engine.Record) []string {
	path := "/api/rooms/" + v.upload(record, protocol.Upload{}) + "/races/1/reviews/" + v.Guest.ID
	var review protocol.Advice
	redistest.Await(v.site.t, "a slip", func() bool {
		review = post[protocol.Advice](v, path, nil)
		return review.Moment != nil && review.Moment.Cause == protocol.CauseSlip
	})
	return review.Moves
}

func (s *story) playAlone() {
	draws := slices.Repeat([]engine.Move{engine.Draw}, 31)
	s.ann.upload(s.won, protocol.Upload{Hints: 2, StartHome: 52, Proven: true, Difficulty: protocol.Hard})
	s.eve.upload(s.won, protocol.Upload{})

	// One set of rules is played under its name, and as the custom game that it was before it had one.
	named := must(engine.ParseVariant("busy-aces", nil))
	for _, variant := range []engine.Variant{named, must(engine.ParseVariant(engine.Custom, &named.Rules))} {
		s.ann.upload(engine.Record{Variant: variant, Seed: 7, Moves: draws}, protocol.Upload{})
		ann := s.ann.join(post[protocol.Room](s.ann, "/api/rooms", protocol.Choices{
			Variant: &variant.ID, Rules: &variant.Rules, Seed: new("7"), CountdownSeconds: new(0),
		}).Code)
		ann.send(protocol.Start{})
		ann.dig(30)
		ann.resign()
		s.current = append(s.current, "/api/rooms/"+ann.code)
	}

	slipped := engine.Record{Variant: engine.VariantOf(must(engine.ParseRules("decks=1 columns=7 rows=3 passes=1 build=suit takeback=no"))), Moves: draws}
	for slipped.Seed = 13; ; slipped.Seed++ {
		if m := must(advice.New(nil, fair.NewCores()).Review(s.t.Context(), slipped, 0)).Moment; m != nil && m.Cause == protocol.CauseSlip {
			break
		}
	}
	s.ann.reviewSlip(slipped)
	better := s.cat.reviewSlip(slipped)
	again := s.cat.join(post[protocol.Room](s.cat, "/api/rooms", protocol.NewRoom{PlayFrom: &get[protocol.Slips](s.cat, "/api/me/slips").Slips[0].Point}).Code)
	again.phase(protocol.Racing)
	for _, move := range better {
		again.try(move)
	}
	redistest.Await(s.t, "Cat's slip to be won", func() bool { return get[protocol.Slips](s.cat, "/api/me/slips").Slips[0].Won })

	// So many games get Ben's figures their checkpoints.
	for seed := range engine.Seed(85) {
		s.ben.upload(engine.Record{Variant: s.won.Variant, Seed: seed, Moves: draws[:1]}, protocol.Upload{})
	}
}

// planNights leaves a night that was put off, one that was called off, and one in its break, whose maker is then deleted.
func (s *story) planNights() {
	coming := s.book(s.ann, time.Hour, protocol.NewNight{Name: "Members’ night", Rounds: 3, Group: s.group, MembersOnly: true})
	s.cat.join(coming.Code)
	s.hal.join(coming.Code)
	s.ann.join(coming.Code).send(protocol.Reschedule{StartsAt: s.now().AddDate(0, 0, 14).UnixMilli()})
	s.ben.do(http.MethodDelete, "/api/daily/groups/"+s.group+"/members/"+s.hal.Guest.ID, nil)

	off := s.book(s.ben, time.Hour, protocol.NewNight{Name: "Snowed in", Rounds: 1, Group: s.group})
	s.ben.join(off.Code).send(protocol.End{Night: true})

	paused := s.book(s.fay, time.Hour, protocol.NewNight{Name: "Fay’s cup", Rounds: 2, BreakSeconds: 1800})
	fay, cat := s.fay.join(paused.Code), s.cat.join(paused.Code)
	fay.send(protocol.Start{})
	playRound(1, fay, cat)
	s.fay.do(http.MethodDelete, "/api/me", nil)
	s.lasting = append(s.lasting, "/api/nights/"+off.ID)
	s.current = append(s.current, "/api/nights/"+coming.ID, "/api/rooms/"+coming.Code, "/api/nights/"+paused.ID, "/api/rooms/"+paused.Code)
}

func (s *story) secureAccounts() {
	f := &s.facts
	f.Returning, f.Recovery, f.Passkey = s.ann.Guest.ID, post[protocol.Recovery](s.ann, "/api/me/recovery", nil).Code, passkeytest.New(s.localhost())
	s.ann.do(http.MethodPost, "/api/me/passkeys", f.Passkey.Create(post[protocol.PasskeyChallenge](s.ann, "/api/me/passkeys/challenges", nil)))
	s.ann.do(http.MethodPost, "/api/recoveries", protocol.Recovery{Code: f.Recovery})
}

// leaveThingsOpen does what lasts only for minutes.
func (s *story) leaveThingsOpen() {
	open := s.challenge(protocol.NewChallenge{Name: "Still open", Deals: 1, Group: s.group})
	s.ann.attempt(open, 1, 20).resign()
	s.current = append(s.current, open, "/api/rooms/"+s.cat.attempt(open, 1, 10).code)
	s.facts.Transfer = post[protocol.Transfer](s.ann, "/api/me/transfers", nil).Code
	s.ann.do(http.MethodPost, "/api/me/merges", protocol.Merge{Token: s.eve.Guest.Token})
	redistest.Await(s.t, "Ann's attempt to be entered", func() bool {
		return len(get[protocol.Challenge](s.ann, open).Table) == 1 && get[protocol.Games](s.ann, "/api/me/games").Games[0].Kind == protocol.ChallengeGame
	})
}
