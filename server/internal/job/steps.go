package job

import (
	"context"
	"math/rand/v2"

	"fortyrace/server/internal/store"
)

// Step does part of a long job, in about a second, and returns the payload for the next part: nil after the last.
type Step func(ctx context.Context, payload []byte) (next []byte, err error)

// HandleSteps is Handle for a job that may take longer than one call has. Each payload is stored, so a
// job goes on from its last finished step whatever happens to the server, and the next sweep takes it up.
func (r *Runner) HandleSteps(kind string, step Step) {
	r.HandleLogs(kind, func(ctx context.Context, log string) error {
		records, err := r.store.Read(ctx, log)
		if err != nil || len(records) == 0 {
			return err
		}
		next, err := step(ctx, records[len(records)-1].Data)
		if err != nil {
			return err
		}
		// If the log has grown meanwhile, another server has done this step too.
		write := store.Deletion(log, store.Head{}.After(records...))
		if next != nil {
			write = store.Append{Log: log, Head: write.Head, Record: store.Record{ID: rand.Uint64() | 1, Data: next}, Due: r.now()}
		}
		return r.store.Append(ctx, []store.Append{write})[0].Err
	})
}
