package store

import "fmt"

// Format is the version of the stored data that this program writes. A new
// store is marked with it. An older store keeps its marker until SetFormat.
const Format = 2

// CheckFormat returns an error for a format that this program does not read.
func CheckFormat(format int) error {
	if format < 1 || format > Format {
		return fmt.Errorf("it has format %d, and this fortyrace reads formats 1 to %d: run a newer fortyrace", format, Format)
	}
	return nil
}
