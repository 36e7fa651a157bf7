package api

import (
	"net/http"
	"slices"
	"strings"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// Cookies ignore the port, so a browser sends every installation on a host name the cookies of them all.
// Each guest's cookie therefore has a name of its own, and an installation knows its cookies by their
// tokens. The shared name is all that the first release and its programs know, so it is read first,
// and written unless it holds another installation's token.
const (
	sharedCookie      = "fortyrace"
	guestCookiePrefix = "fortyrace-"
	// maxCookies bounds how many guests one request has looked up.
	maxCookies = 32
)

func guestCookie(token string) string {
	id, _, _ := strings.Cut(player.Claimed(token), "-")
	return guestCookiePrefix + id
}

// cookies are those that a request has brought: the shared one first, and then the guests' own from the newest.
type cookies []*http.Cookie

func (c *call) cookies() cookies {
	found := c.CookiesNamed(sharedCookie)
	for _, cookie := range slices.Backward(c.Cookies()) {
		if strings.HasPrefix(cookie.Name, guestCookiePrefix) {
			found = append(found, cookie)
		}
	}
	return found[:min(len(found), maxCookies)]
}

func (cs cookies) tokens() (tokens []string) {
	for _, cookie := range cs {
		if !slices.Contains(tokens, cookie.Value) {
			tokens = append(tokens, cookie.Value)
		}
	}
	return tokens
}

// cookieToken returns the token that the cookies have for this installation, or "". A lone token isn't checked.
func (c *call) cookieToken() (token string, err error) {
	tokens := c.cookies().tokens()
	if len(tokens) > 1 {
		tokens, err = c.api.Guests.Issued(c.Context(), tokens)
	}
	if len(tokens) == 0 {
		return "", err
	}
	return tokens[0], nil
}

// signIn makes a browser the guest that issue returns, in place of any other guest of this installation.
func (c *call) signIn(status int, issue func() (protocol.Guest, error)) error {
	sent := c.cookies()
	// This comes first so that a failure doesn't lose a token that can be had only once.
	ours, err := c.api.Guests.Issued(c.Context(), sent.tokens())
	if err != nil {
		return err
	}
	guest, err := issue()
	if err != nil {
		return err
	}
	c.keepToken(guest.Token, ours...)
	for _, cookie := range sent {
		if cookie.Name != sharedCookie && cookie.Name != guestCookie(guest.Token) && slices.Contains(ours, cookie.Value) {
			c.setCookie(cookie.Name, "", -1)
		}
	}
	return c.json(status, guest)
}

// keepToken sets a guest's cookie. It sets the shared one too if that is absent, or holds one of the replaceable tokens.
func (c *call) keepToken(token string, replaceable ...string) {
	maxAge := int(player.Keep.Seconds())
	if shared, err := c.Cookie(sharedCookie); err != nil || slices.Contains(replaceable, shared.Value) {
		c.setCookie(sharedCookie, token, maxAge)
	}
	c.setCookie(guestCookie(token), token, maxAge)
}

// dropToken clears the cookies that hold a token.
func (c *call) dropToken(token string) {
	for _, cookie := range c.cookies() {
		if cookie.Value == token {
			c.setCookie(cookie.Name, "", -1)
		}
	}
}

func (c *call) setCookie(name, value string, maxAge int) {
	http.SetCookie(c.w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: maxAge,
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.secure(),
	})
}
