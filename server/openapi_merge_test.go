package server

import "fortyrace/server/protocol"

// merges has one guest offered and merged, and declines another.
func (r tour) merges() {
	t := r.t
	phone, kim := newBrowser(t), r.node.guest("Kim")
	first, second := phone.ownGuest(r.node, "First"), r.node.guest("Second")
	first.foundGroup("One")
	second.foundGroup("Two")
	phone.become(r.node, second)
	here := phone.become(r.node, kim)
	here.HTTP.Transport = r.description
	if offers := ask[protocol.MergeOffers](r, here, "GET", merges, nil).Offers; len(offers) != 2 {
		t.Errorf("the offers are %+v", offers)
	}
	ask[protocol.MergeOffers](r, here, "DELETE", merges+"/"+second.Guest.ID, nil)
	ask[protocol.Merged](r, here, "POST", merges, protocol.Merge{Player: first.Guest.ID})
	ask[protocol.Me](r, here, "GET", "/api/me", nil)
}
