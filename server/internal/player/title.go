package player

import (
	"regexp"
	"strings"

	"fortyrace/server/internal/result"
)

// TitleWithout replaces a person's name in the title of something, such as a "group". In scripts with capitals, and so with spaces,
// it must begin a word, and end one but for a possessive s: "Al" is in "Al’s club" and "Als Gruppe", but not in "Finals" or "Allies".
func TitleWithout(title, name, thing string) string {
	if name == "" {
		return title
	}
	const edge = `[^\p{Lu}\p{Ll}\p{N}]`
	word := regexp.MustCompile(`(^|` + edge + `)(?i:` + regexp.QuoteMeta(name) + `)(s?(?:$|` + edge + `))`)
	// Two in a row share the character between them, so the second takes another pass.
	const mark = "\x00"
	for word.MatchString(title) {
		title = word.ReplaceAllString(title, "${1}"+mark+"${2}")
	}
	cleaned, err := CleanName(strings.ReplaceAll(title, mark, result.FormerName))
	if err != nil {
		return result.FormerName + "’s " + thing // It has grown too long.
	}
	return cleaned
}
