//go:build race

package migrate

// The race detector makes a kill at every write several times slower, and finds as much in a sample of them.
// make test runs them all without it.
func init() { sampleWrites = true }
