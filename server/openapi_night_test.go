package server

import (
	"time"

	"fortyrace/server/protocol"
)

// nights books a night, and reads it in every way.
func (r tour) nights(ada visitor) {
	night := ask[protocol.Night](r, ada, "POST", "/api/nights", protocol.NewNight{Name: "Friday", StartsAt: r.site.now().Add(time.Hour).UnixMilli(), Rounds: 1})
	tab := ada.join(night.Code)
	tab.send(protocol.Configure{Choices: protocol.Choices{CountdownSeconds: new(0), Proven: new(false)}})
	startRace(tab)
	tab.giveUp()
	ask[protocol.Room](r, r.anyone(), "GET", "/api/rooms/"+night.ID, nil)
	ask[protocol.Night](r, r.anyone(), "GET", "/api/nights/"+night.ID, nil)
	r.get(r.anyone(), "/api/nights/"+night.ID+"/calendar.ics", "/nights/new", "/n/"+night.ID)
}
