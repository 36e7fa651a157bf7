package hub

import (
	"encoding/json"
	"slices"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// chatBacklog is how many lines a newcomer is shown. Chat is never stored.
const chatBacklog = 50

// busMessage is what servers tell each other about a room, outside its log.
type busMessage struct {
	Chat     *protocol.Chat     `json:"chat,omitempty"`
	Reaction *protocol.Reaction `json:"reaction,omitempty"`
	Audience *serverSpectators  `json:"audience,omitempty"`
}

func (p *Peer) getsChat(s *race.State) bool { return !p.spectator() || s.Settings.SpectatorChat }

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
		refusal.Message = "The host removed you from this room."
	default:
		p.room.announce(busMessage{Chat: &protocol.Chat{From: from, Text: text, At: p.room.hub.Clock.Now()}}, p)
		return
	}
	p.Refuse(nil, refusal)
}

func (p *Peer) react(emoji string) {
	_, from := p.speaker()
	p.room.announce(busMessage{Reaction: &protocol.Reaction{From: from, Emoji: emoji}}, p)
}

func (p *Peer) speaker() (*race.State, protocol.Speaker) {
	p.room.mu.Lock()
	s := p.room.stored.state
	p.room.mu.Unlock()
	from := protocol.Speaker{ID: p.person.ID, Name: p.person.Name, Spectator: p.spectator()}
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

func (r *room) deliver(n busMessage) {
	var frame []byte
	r.mu.Lock()
	if n.Chat != nil {
		frame = protocol.Encode(*n.Chat)
		r.chat = append(slices.Clip(r.chat[max(0, len(r.chat)-chatBacklog+1):]), *n.Chat)
	} else if n.Reaction != nil {
		frame = protocol.Encode(*n.Reaction)
	}
	s, peers := r.stored.state, slices.Concat(r.players, r.spectators)
	r.mu.Unlock()

	for _, p := range peers {
		if n.Chat != nil && p.getsChat(s) || n.Chat == nil && !p.socket.Backlogged() {
			p.mu.Lock()
			p.sendLocked(frame)
			p.mu.Unlock()
		}
	}
}
