package result

import "fortyrace/server/protocol"

// NightPlan is a protocol.NightPlan as it is stored.
type NightPlan struct {
	Name         string `json:"name" cbor:"1,keyasint"`
	StartsAt     int64  `json:"startsAt" cbor:"2,keyasint"`
	Rounds       int    `json:"rounds" cbor:"3,keyasint"`
	BreakSeconds int    `json:"breakSeconds" cbor:"4,keyasint"`
	MembersOnly  bool   `json:"membersOnly,omitempty" cbor:"5,keyasint,omitempty"`
}

// View returns the plan as a finished race has it, or nil for a race that is no night's round.
func (p *NightPlan) View() *protocol.RoomNight {
	if p == nil {
		return nil
	}
	return &protocol.RoomNight{NightPlan: protocol.NightPlan(*p)}
}
