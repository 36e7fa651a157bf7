package night

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// Calendar returns a night as an iCalendar file (RFC 5545) that leads to an address. Its times are in UTC, which calendars show in their own zone.
func (r Record) Calendar(address string, now int64) []byte {
	// A calendar replaces an event that it has only with one of a higher sequence.
	plan, status, sequence := r.Night.Plan, "CONFIRMED", r.Night.Moved
	if r.Night.Over() && r.Night.Played == 0 {
		status, sequence = "CANCELLED", sequence+1
	}
	longest := plan.Rounds*(r.Settings.CountdownSeconds+r.Settings.LimitSeconds) + (plan.Rounds-1)*plan.BreakSeconds
	rounds := fmt.Sprintf("%d rounds", plan.Rounds)
	if plan.Rounds == 1 {
		rounds = "One round"
	}
	var file []byte
	for _, line := range []string{
		"BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Fortyrace//Match night//EN",
		"BEGIN:VEVENT",
		"UID:" + r.WatchCode + "@fortyrace",
		fmt.Sprint("SEQUENCE:", sequence),
		"DTSTAMP:" + stamp(now),
		"DTSTART:" + stamp(plan.StartsAt),
		"DTEND:" + stamp(plan.StartsAt+int64(longest)*1000),
		"STATUS:" + status,
		"SUMMARY:" + asText.Replace(plan.Name),
		"DESCRIPTION:" + asText.Replace(fmt.Sprintf("%s of %s on Fortyrace.\n%s", rounds, r.Variant.Name, address)),
		"URL:" + address,
		"BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:" + asText.Replace(plan.Name), "TRIGGER:-PT10M", "END:VALARM",
		"END:VEVENT", "END:VCALENDAR",
	} {
		file = appendFolded(file, line)
	}
	return file
}

func stamp(at int64) string { return time.UnixMilli(at).UTC().Format("20060102T150405Z") }

var asText = strings.NewReplacer(`\`, `\\`, ";", `\;`, ",", `\,`, "\n", `\n`)

// maxLine is in bytes, and a line is never broken inside a character.
const maxLine = 75

func appendFolded(file []byte, line string) []byte {
	length := 0
	for _, r := range line {
		if length += utf8.RuneLen(r); length > maxLine {
			file, length = append(file, "\r\n "...), 1+utf8.RuneLen(r)
		}
		file = utf8.AppendRune(file, r)
	}
	return append(file, "\r\n"...)
}
