package player

import (
	"context"
	"errors"
	"slices"

	"fortyrace/server/protocol"
)

const (
	// maxOffers is how many offers a guest keeps, on all their devices. One more ends the oldest.
	maxOffers = 2 * maxDevices
	// maxFormer is how many former guests a person answers for. One more ends the oldest.
	maxFormer = 50
)

// offer says that one browser has held two tokens: the one that is now its Device's, and another guest's before it.
// It stands for as long as both are good, so whoever signs that browser out of either guest ends it.
type offer struct {
	Device      string `json:"device"`
	Guest       string `json:"guest"`
	GuestDevice string `json:"guestDevice"`
}

// NoteSignIn is told that a browser has got a token in place of some others. It offers to merge their guests, and
// any whose offers the browser hadn't answered. A guest who has no other way in also hands on what stands against them.
func (g Guests) NoteSignIn(ctx context.Context, token string, replaced []string) error {
	id, device := Claimed(token), DeviceOf(token)
	var (
		offers    []offer
		former    []string
		nameLock  int64
		oldDevice = map[string]bool{}
	)
	for _, old := range replaced {
		r, _, err := g.read(ctx, Claimed(old))
		if errors.Is(err, ErrUnknown) || err == nil && !slices.Contains(r.Tokens, hash(old)) {
			continue
		} else if err != nil {
			return err
		}
		oldDevice[DeviceOf(old)] = true
		for _, o := range append(r.Offers, offer{DeviceOf(old), Claimed(old), DeviceOf(old)}) {
			if o.Device == DeviceOf(old) && o.Guest != id {
				offers = append(offers, offer{device, o.Guest, o.GuestDevice})
			}
		}
		if Claimed(old) != id && len(r.Tokens) == 1 && r.Recovery.Hash == "" && len(r.Passkeys) == 0 {
			former, nameLock = union(former, r.Former, r.Aliases, []string{Claimed(old)}), max(nameLock, r.NameLockedUntil)
		}
	}
	if len(offers) == 0 {
		return nil
	}
	_, err := g.edit(ctx, id, func(r *record) error {
		r.Offers = slices.DeleteFunc(r.Offers, func(o offer) bool { return oldDevice[o.Device] || !r.hasDevice(o.Device) })
		r.Offers = last(append(r.Offers, offers...), maxOffers)
		r.answerFor(id, former)
		r.NameLockedUntil = max(r.NameLockedUntil, nameLock)
		return nil
	})
	return err
}

// answerFor adds to the former guests of the guest with an id, who are never themselves or their aliases.
func (r *record) answerFor(id string, former []string) {
	r.Former = last(slices.DeleteFunc(union(r.Former, former), Person{ID: id, Aliases: r.Aliases}.Is), maxFormer)
}

func last[T any](list []T, count int) []T { return list[max(0, len(list)-count):] }

// Offers returns the guests that a device may merge into its own, oldest first, with what their records tell of them.
func (g Guests) Offers(ctx context.Context, to Session) ([]protocol.MergeOffer, error) {
	own, _, err := g.read(ctx, to.Guest)
	if err != nil {
		return nil, err
	}
	var offered []protocol.MergeOffer
	for _, o := range own.Offers {
		if o.Device != to.Device || slices.ContainsFunc(offered, func(each protocol.MergeOffer) bool { return each.Player == o.Guest }) {
			continue
		}
		r, _, err := g.read(ctx, o.Guest)
		if errors.Is(err, ErrUnknown) || err == nil && !r.hasDevice(o.GuestDevice) {
			continue
		} else if err != nil {
			return nil, err
		}
		merged := own
		merged.takeNameLock(r, g.Now())
		each := protocol.MergeOffer{
			Player: o.Guest, Name: r.Name, NameAfter: merged.Name,
			OtherDevices: len(r.Tokens) - 1, Recovery: r.Recovery.Hash != "", Passkeys: len(r.Passkeys),
		}
		if r.NameLockedUntil > g.Now() {
			each.NameLockedUntil = r.NameLockedUntil
		}
		offered = append(offered, each)
	}
	return offered, nil
}

// Decline ends a device's offer of a guest, and signs the device out of that guest. It is safe to repeat.
func (g Guests) Decline(ctx context.Context, to Session, guest string) error {
	own, _, err := g.read(ctx, to.Guest)
	if err != nil {
		return err
	}
	declined := func(o offer) bool { return o.Device == to.Device && o.Guest == guest }
	if !slices.ContainsFunc(own.Offers, declined) {
		return nil
	}
	err = g.SignOut(ctx, guest, func(device string) bool { return slices.Contains(own.Offers, offer{to.Device, guest, device}) })
	if err != nil && !errors.Is(err, ErrUnknown) {
		return err
	}
	_, err = g.edit(ctx, to.Guest, func(r *record) error {
		r.Offers = slices.DeleteFunc(r.Offers, declined)
		return nil
	})
	return err
}
