package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"fortyrace/server/internal/account"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/result"
)

// The kinds of job that take a result. Their names are stored.
const (
	historyJob   = "history"
	dailyJob     = "daily"
	challengeJob = "challenge"
)

// poster takes results to the archive and to their consumers.
type poster struct {
	archive   archive.Archive
	accounts  *account.Accounts
	jobs      *job.Runner
	consumers map[string]consumer
}

// A consumer is safe to repeat, and a later result of a race takes the place of an earlier one.
type consumer func(context.Context, *result.Result) error

// newPoster gives each consumer a kind of job, so that each is tried again on its own.
func newPoster(results archive.Archive, daily *challenge.Daily, challenges *challenge.Challenges, accounts *account.Accounts, jobs *job.Runner) poster {
	index := func(ctx context.Context, r *result.Result) error {
		if err := results.Index(ctx, r); err != nil {
			return err
		}
		return accounts.Settle(ctx, r)
	}
	p := poster{results, accounts, jobs, map[string]consumer{historyJob: index, dailyJob: daily.Post, challengeJob: challenges.Post}}
	for kind, consume := range p.consumers {
		jobs.Handle(kind, func(ctx context.Context, payload []byte) error { return p.deliver(ctx, payload, consume) })
	}
	return p
}

func jobsFor(r *result.Result) []string {
	switch r.Kind {
	case result.Daily:
		return []string{historyJob, dailyJob}
	case result.Challenge:
		return []string{historyJob, challengeJob}
	default:
		return []string{historyJob}
	}
}

// finish is hub.Config.Finish. It waits for the archive, and for no consumer.
func (p poster) finish(ctx context.Context, r *result.Result) error {
	held, err := p.archive.Put(ctx, r, time.Hour)
	if err != nil {
		return err
	} else if !bytes.Equal(held, r.Encode()) {
		return hub.ErrOtherResult
	}
	return p.jobs.Add(ctx, r.String(), held, jobsFor(r)...)
}

// enter is upload.Uploads.Enter. The caller sends the game again until this succeeds, so it needs no job.
// A game that waited long to be sent is still kept for the whole time.
func (p poster) enter(ctx context.Context, r *result.Result) error {
	held, err := p.archive.Put(ctx, r, p.archive.Keep)
	if err != nil {
		return err
	}
	return p.deliver(ctx, held, p.consumers[historyJob])
}

// deliver does a job. That has its own copy of the result, which by now may have expired or been amended.
func (p poster) deliver(ctx context.Context, payload []byte, consume consumer) error {
	r, err := result.Decode(payload, nil)
	if errors.Is(err, result.ErrDamaged) {
		return fmt.Errorf("%w: %w", job.ErrDamaged, err)
	}
	for r != nil && err == nil {
		if err = errors.Join(consume(ctx, r), p.accounts.Screen(ctx, r)); err == nil {
			r, err = p.archive.WithdrawIfAmended(ctx, r)
		}
	}
	return err
}

// amend is hub.Config.Amend. It runs the consumers itself, as their jobs may be what was lost.
func (p poster) amend(ctx context.Context, r *result.Result, dropped []*result.Result) error {
	if err := p.archive.Amend(ctx, r); err != nil {
		return err
	}
	var failures error
	for _, old := range dropped {
		_, err := p.archive.WithdrawIfAmended(ctx, old)
		failures = errors.Join(failures, err)
	}
	for _, kind := range jobsFor(r) {
		failures = errors.Join(failures, p.consumers[kind](ctx, r))
	}
	return errors.Join(failures, p.accounts.Screen(ctx, r))
}
