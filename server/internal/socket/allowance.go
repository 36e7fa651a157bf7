package socket

import (
	"maps"
	"slices"
	"sync"

	"golang.org/x/time/rate"
)

const (
	// burstSeconds is how many seconds' worth of messages may come at once, as they do after a spell offline.
	burstSeconds = 15
	// framesPerMessage is how many pings, pongs and fragments are allowed for each message that is.
	framesPerMessage = 4
)

// allowance is what one person may still send, on all of their sockets together. It outlasts the sockets until it has refilled.
type allowance struct {
	// Past these, a message is refused.
	messages, watches *rate.Limiter
	// excess is spent on long messages and refused ones. Past it, reading waits.
	excess *rate.Limiter
	// frames is spent on frames that end no message. Past it, the socket is closed.
	frames *rate.Limiter
}

func newAllowance(l *Limits) *allowance {
	perSecond := func(n int) *rate.Limiter { return rate.NewLimiter(rate.Limit(n), n*burstSeconds) }
	return &allowance{
		messages: perSecond(l.MessagesPerSecond),
		watches:  rate.NewLimiter(rate.Limit(l.WatchesPerMinute)/60, l.WatchesPerMinute),
		excess:   perSecond(l.MessagesPerSecond),
		frames:   perSecond(l.MessagesPerSecond * framesPerMessage),
	}
}

func (a *allowance) refilled() bool {
	return full(a.messages) && full(a.watches) && full(a.excess) && full(a.frames)
}

func full(l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) }

// playerAccount is a guest's open sockets and their allowance.
type playerAccount struct {
	sockets   []*socket
	allowance *allowance
}

// addressAccount is what an address has open, and may still send.
type addressAccount struct {
	sockets int
	// frames is spent on all but players' ordinary messages. Past it, reading waits.
	frames *rate.Limiter
	// spare has the allowances of spectators with no token who have gone. The next to come takes
	// the latest over, so a crowd has an allowance each, and coming back brings no new one.
	spare []*allowance
	// watchTurn is held while boards are shown, so that one address's requests for them use one core at most.
	watchTurn sync.Mutex
}

// accounts are by guest and by address. The Server's lock guards them, except for the limiters and watchTurn.
type accounts struct {
	limits    *Limits
	players   map[string]*playerAccount
	addresses map[string]*addressAccount
}

func (a accounts) socketsOf(s *socket) (ofPlayer, ofAddress int) {
	if player := a.players[s.guest]; player != nil {
		ofPlayer = len(player.sockets)
	}
	if address := a.addresses[s.address]; address != nil {
		ofAddress = address.sockets
	}
	return ofPlayer, ofAddress
}

// add counts a socket, and hands it its allowance and its address's account.
func (a accounts) add(s *socket) {
	if s.account = a.addresses[s.address]; s.account == nil {
		s.account = &addressAccount{frames: rate.NewLimiter(rate.Limit(a.limits.FramesPerAddress), a.limits.FramesPerAddress)}
		a.addresses[s.address] = s.account
	}
	s.account.sockets++
	switch last := len(s.account.spare) - 1; {
	case s.guest != "":
		if a.players[s.guest] == nil {
			a.players[s.guest] = &playerAccount{allowance: newAllowance(a.limits)}
		}
		a.players[s.guest].sockets = append(a.players[s.guest].sockets, s)
		s.allowance = a.players[s.guest].allowance
	case last >= 0:
		s.allowance, s.account.spare = s.account.spare[last], s.account.spare[:last]
	default:
		s.allowance = newAllowance(a.limits)
	}
}

func (a accounts) remove(s *socket) {
	s.account.sockets--
	if s.guest != "" {
		a.players[s.guest].sockets = slices.DeleteFunc(a.players[s.guest].sockets, func(other *socket) bool { return other == s })
	} else if !s.allowance.refilled() {
		s.account.spare = append(s.account.spare, s.allowance)
	}
}

// sweep forgets what is no different from new.
func (a accounts) sweep() {
	maps.DeleteFunc(a.players, func(_ string, p *playerAccount) bool { return len(p.sockets) == 0 && p.allowance.refilled() })
	maps.DeleteFunc(a.addresses, func(_ string, address *addressAccount) bool {
		address.spare = slices.DeleteFunc(address.spare, (*allowance).refilled)
		return address.sockets == 0 && len(address.spare) == 0 && full(address.frames)
	})
}
