package player

import "strings"

// mark is a piece of a User-Agent, and what it stands for.
type mark struct{ text, name string }

// Browsers claim to be those that they are built on, so the first match counts.
var (
	browsers = []mark{
		{"Edg/", "Edge"}, {"EdgA/", "Edge"}, {"EdgiOS/", "Edge"}, {"OPR/", "Opera"}, {"OPT/", "Opera"},
		{"SamsungBrowser/", "Samsung Internet"}, {"Firefox/", "Firefox"}, {"FxiOS/", "Firefox"},
		{"Chrome/", "Chrome"}, {"CriOS/", "Chrome"}, {"Safari/", "Safari"}, {"Mozilla/", "A browser"},
	}
	systems = []mark{
		{"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Android", "Android"}, {"CrOS", "Chromebook"},
		{"Windows", "Windows"}, {"Macintosh", "Mac"}, {"Linux", "Linux"},
	}
)

// describeAgent says what a User-Agent is, in words of our own: nothing that the caller wrote is kept.
func describeAgent(userAgent string) string {
	find := func(marks []mark) string {
		for _, m := range marks {
			if strings.Contains(userAgent, m.text) {
				return m.name
			}
		}
		return ""
	}
	switch browser, system := find(browsers), find(systems); {
	case browser == "" && userAgent != "":
		return "A program"
	case system == "":
		return browser
	default:
		return browser + " on " + system
	}
}
