package main

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"albumen/internal/app"
	"albumen/internal/store/db"
)

func init() {
	list := &cobra.Command{
		Use:   "dead-letters",
		Short: "List the events that failed too often",
		Args:  cobra.NoArgs,
		RunE:  app.RunOnExisting(listDeadLetters),
	}
	replay := &cobra.Command{
		Use:     "replay {ID... | --all}",
		Short:   "Give dead events a fresh set of attempts",
		Example: "  storage-batch dead-letters replay 17 23\n  storage-batch dead-letters replay --all",
		Args: func(command *cobra.Command, args []string) error {
			if all, _ := command.Flags().GetBool("all"); all == (len(args) > 0) {
				return errors.New("name the events' IDs, or else give --all")
			}
			return nil
		},
		RunE: app.RunOnExisting(replayDeadLetters),
	}
	replay.Flags().Bool("all", false, "replay every dead event")
	addReporting(list, replay)
	addReporting(root, list)
}

type deadLetter struct {
	ID       int64     `json:"id"`
	Topic    string    `json:"topic"`
	UserID   string    `json:"userId"`
	Payload  string    `json:"payload"`
	Attempts int       `json:"attempts"`
	DeadAt   time.Time `json:"deadAt"`
	Error    string    `json:"error"`
}

func listDeadLetters(command *cobra.Command, a *app.App, _ []string) error {
	const pageSize = 1000
	letters, lines := []deadLetter{}, []string{}
	for after, more := int64(0), true; more; {
		page, err := a.Outbox.DeadLetters(command.Context(), after, pageSize)
		if err != nil {
			return err
		}
		for _, d := range page {
			letters = append(letters, deadLetter{d.ID, d.Topic, d.UserID, string(d.Payload), d.Attempts, db.Time(d.DeadAt), d.Error})
			lines = append(lines,
				fmt.Sprintf("%d  %s  %s  %s  %q", d.ID, db.Time(d.DeadAt).Format(time.RFC3339), d.Topic, d.Payload, d.Error))
			after = d.ID
		}
		more = len(page) == pageSize
	}
	return report(command, letters, append(lines, fmt.Sprintf("Dead events: %d.", len(letters)))...)
}

func replayDeadLetters(command *cobra.Command, a *app.App, args []string) error {
	ids := make([]int64, len(args))
	for i, arg := range args {
		var err error
		ids[i], err = strconv.ParseInt(arg, 10, 64)
		if err != nil {
			return fmt.Errorf("%q is no event's ID; `storage-batch dead-letters` lists them", arg)
		}
	}
	// The broker's copies are removed first, so that an event that dies again keeps its new copy.
	if a.Broker != nil {
		if err := a.Broker.ForgetDead(command.Context(), ids...); err != nil {
			a.Log.Warn("the copies stay in RabbitMQ's dead-letter queue", "error", err)
		}
	}
	replayed, err := a.Outbox.Replay(command.Context(), ids...)
	if err != nil {
		return err
	}
	if err := report(command, map[string]int64{"replayed": replayed}, fmt.Sprintf("Replayed: %d.", replayed)); err != nil {
		return err
	}
	if missing := int64(len(ids)) - replayed; missing > 0 {
		return fmt.Errorf("%d of the IDs named no dead event", missing)
	}
	return nil
}
