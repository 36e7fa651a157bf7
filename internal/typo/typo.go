// Package typo guesses which known word a mistyped one was meant to be.
package typo

import "strings"

// Nearest returns the known word that typed most resembles, or "" when none is close.
func Nearest(typed string, known []string) string {
	if typed == "" || len(typed) > 64 {
		return ""
	}
	best, least := "", max(2, len(typed)/3)+1
	for _, word := range known {
		if d := distance(typed, word); d < least && d < len(typed) {
			best, least = word, d
		}
	}
	if best != "" || len(typed) < 3 {
		return best
	}
	for _, word := range known {
		if strings.Contains(word, typed) {
			return word
		}
	}
	return ""
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			d[i][j] = min(d[i-1][j]+1, d[i][j-1]+1, d[i-1][j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
