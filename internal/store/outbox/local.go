package outbox

import (
	"context"
	"sync"
	"time"
)

// pollInterval finds retries, and events that another process wrote.
const pollInterval = 500 * time.Millisecond

// RunLocally handles events in this process until accepting ends, then waits for those under way.
// Ending working interrupts them, and they are due again at once.
func (o *Outbox) RunLocally(accepting, working context.Context) {
	var lanes sync.WaitGroup
	for _, lane := range Lanes {
		lanes.Go(func() { o.runLane(accepting, working, lane) })
	}
	lanes.Wait()
}

func (o *Outbox) runLane(accepting, working context.Context, lane Lane) {
	var workers sync.WaitGroup
	defer workers.Wait()
	busy := make(chan struct{}, lane.Workers)
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		if idle := cap(busy) - len(busy); idle > 0 {
			events, err := o.claim(accepting, lane, idle, true)
			if err != nil && accepting.Err() == nil {
				o.log.Error("can't claim events", "lane", lane.Name, "error", err)
			}
			for _, event := range events {
				busy <- struct{}{}
				workers.Go(func() {
					if _, err := o.run(working, event); err != nil {
						o.log.Error("can't settle an event", "event", event.ID, "error", err)
					}
					<-busy
					o.notify(lane.Name)
				})
			}
		}
		select {
		case <-accepting.Done():
			return
		case <-o.Woken(lane):
		case <-poll.C:
		}
	}
}
