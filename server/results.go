package server

import (
	"context"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/result"
)

// The kinds of job that take a result. Their names are stored.
const (
	historyJob = "history"
	dailyJob   = "daily"
)

// postResults gives each consumer of results a kind of job, so that each is tried again on its own.
// It returns what the hub calls at a finish, which waits for the archive and for none of them.
func postResults(results archive.Archive, daily *challenge.Daily, jobs *job.Runner) func(context.Context, *result.Result) error {
	for kind, consume := range map[string]func(context.Context, *result.Result) error{
		historyJob: results.Index,
		dailyJob:   daily.Post,
	} {
		// A job holds its own copy of the result, which may have expired by the time that the job succeeds.
		jobs.Handle(kind, func(ctx context.Context, payload []byte) error {
			r, err := result.Decode(payload, nil)
			if err != nil {
				return err
			}
			return consume(ctx, r)
		})
	}
	return func(ctx context.Context, r *result.Result) error {
		held, err := results.Put(ctx, r, time.Hour)
		if err != nil {
			return err
		}
		kinds := []string{historyJob}
		if r.Kind == result.Daily {
			kinds = append(kinds, dailyJob)
		}
		return jobs.Add(ctx, r.ID.String(), held, kinds...)
	}
}
