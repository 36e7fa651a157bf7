package hub

import (
	"encoding/json"
	"slices"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

const (
	// chatBacklog is how many lines a newcomer is shown. Chat is never stored.
	chatBacklog = 50
	// talkKept lines and reactions wait for a crowd's next round, which is over two seconds of the loudest room.
	talkKept = 128
	// reactionLife is in milliseconds.
	reactionLife = 2000
)

// busMessage is what servers tell each other about a room, outside its log.
type busMessage struct {
	Chat     *protocol.Chat     `json:"chat,omitempty"`
	Reaction *protocol.Reaction `json:"reaction,omitempty"`
	Audience *serverSpectators  `json:"audience,omitempty"`
	// Open marks chat that was said while spectators could read it. They are never shown any other.
	Open bool `json:"open,omitempty"`
}

// chatLine is a line of the backlog, and its busMessage's Open.
type chatLine struct {
	protocol.Chat
	open bool
}

var errRemoved = protocol.Forbidden.Errorf("The host removed you from this room, so you can only watch.")

func (p *Peer) getsChat(s *race.State) bool { return !p.spectator() || s.Settings.SpectatorChat }

func (p *Peer) mayRead(s *race.State, open bool) bool {
	return p.getsChat(s) && (open || !p.spectator())
}

// backlog returns the lines that a newcomer may read.
func (p *Peer) backlog(s *race.State, lines []chatLine) (chat []protocol.Chat) {
	for _, line := range lines {
		if p.mayRead(s, line.open) {
			chat = append(chat, line.Chat)
		}
	}
	return chat
}

func (p *Peer) say(text string) {
	s, from := p.speaker()
	refusal := protocol.Error{Code: protocol.Forbidden}
	switch {
	case s.Public:
		refusal.Message = "Public rooms have reactions, but no chat."
	case !p.getsChat(s):
		refusal.Message = "The host hasn't opened the chat to spectators."
	case from.ID == "":
		refusal = protocol.Error{Code: protocol.Unauthorized, Message: "Choose a name to chat."}
	case s.Banned(from.ID):
		refusal = errRemoved
	default:
		line := protocol.Chat{From: from, Text: text, At: p.room.hub.Clock.Now()}
		p.room.announce(busMessage{Chat: &line, Open: s.Settings.SpectatorChat}, p)
		return
	}
	p.Refuse(nil, refusal)
}

func (p *Peer) react(emoji string) {
	s, from := p.speaker()
	if s.Banned(from.ID) {
		p.Refuse(nil, errRemoved)
		return
	}
	p.room.announce(busMessage{Reaction: &protocol.Reaction{From: from, Emoji: emoji}}, p)
}

func (p *Peer) speaker() (*race.State, protocol.Speaker) {
	s := p.room.state()
	from := protocol.Speaker{ID: p.person.ID, Name: p.person.Name, Spectator: p.spectator(), Program: p.person.Program}
	if label := s.Label(from.ID); label != "" {
		from.Name = label
	}
	return s, from
}

// announce delivers a peer's message here and on the other servers.
func (r *room) announce(n busMessage, from *Peer) {
	if from.spectator() && !r.allowSpectatorChat() {
		from.Refuse(nil, protocol.Error{Code: protocol.RateLimited, Message: "The crowd is loud just now. Try again in a moment."})
		return
	}
	r.deliver(n)
	r.publish(n)
}

func (r *room) publish(n busMessage) {
	data, _ := json.Marshal(n) // Marshalling a busMessage cannot fail.
	r.hub.warn("telling the other servers", r.hub.Store.Publish(r.hub.ctx, r.code, data), "room", r.code)
}

// receive takes what the store's bus brings about this room.
func (r *room) receive(data []byte) {
	r.guard("hearing from another server", func() { r.actOn(data) })
}

func (r *room) actOn(data []byte) {
	var n busMessage
	switch {
	case data == nil:
		r.check()
	case json.Unmarshal(data, &n) != nil:
	case n.Audience != nil:
		r.receiveSpectators(*n.Audience)
	default:
		r.deliver(n)
	}
}

// utterance is a line of chat or a reaction, numbered in the order that this server's room heard them.
type utterance struct {
	number         int
	at             int64
	reaction, open bool
	frame          []byte
}

// deliver sends chat or a reaction to the players and a few spectators at once, and to a crowd with its next round.
func (r *room) deliver(n busMessage) {
	said := utterance{at: r.hub.Clock.Now(), reaction: n.Chat == nil, open: n.Open}
	switch {
	case n.Chat != nil:
		said.frame = protocol.Encode(*n.Chat)
	case n.Reaction != nil:
		said.frame = protocol.Encode(*n.Reaction)
	default:
		return
	}
	r.mu.Lock()
	if n.Chat != nil {
		r.chat = append(slices.Clip(r.chat[max(0, len(r.chat)-chatBacklog+1):]), chatLine{*n.Chat, n.Open})
	}
	said.number = lastSaid(r.talk) + 1
	r.talk = append(slices.Clip(r.talk[max(0, len(r.talk)-talkKept+1):]), said)
	view, players, spectators := r.snapshotLocked(said.at), r.players, r.spectators
	if len(spectators) > fewSpectators {
		spectators = nil
		r.scheduleFanOutLocked()
	}
	r.mu.Unlock()

	for _, p := range slices.Concat(players, spectators) {
		p.hear(view)
	}
}

func lastSaid(talk []utterance) int {
	if len(talk) == 0 {
		return 0
	}
	return talk[len(talk)-1].number
}

func (p *Peer) hear(view *snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.hearLocked(view)
}

// hearLocked sends what has been said since the peer last heard, but no reaction whose moment has passed.
func (p *Peer) hearLocked(view *snapshot) {
	unheard := min(lastSaid(view.talk)-p.heard, len(view.talk))
	if unheard <= 0 || !p.welcomedLocked() {
		return
	}
	frames, keepsUp := view.scratch[:0], !p.socket.Backlogged()
	for _, said := range view.talk[len(view.talk)-unheard:] {
		if said.reaction && keepsUp && view.now-said.at < reactionLife || !said.reaction && p.mayRead(view.state, said.open) {
			frames = append(frames, said.frame)
		}
	}
	if p.heard, view.scratch = lastSaid(view.talk), frames; len(frames) > 0 {
		p.socket.SendAll(frames)
	}
}
