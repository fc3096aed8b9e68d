package outbox

import "albumen/internal/store/db"

// nextInTurn deals out up to limit due events, one from each user in turn, going on from where the last call ended.
func (o *Outbox) nextInTurn(conn db.Conn, lane Lane, limit int) ([]Event, error) {
	last, _ := o.lastUser.LoadOrStore(lane.Name, "")
	queues, err := dueByUser(conn, lane, last.(string), limit)
	var events []Event
	for len(queues) > 0 && len(events) < limit {
		queue := queues[0]
		events, queues = append(events, queue[0]), queues[1:]
		if len(queue) > 1 {
			queues = append(queues, queue[1:])
		}
	}
	if len(events) < limit {
		o.lastUser.Store(lane.Name, "") // nobody is left waiting, and from the start one query finds everything
	} else {
		o.lastUser.Store(lane.Name, events[limit-1].UserID)
	}
	return events, err
}

// dueByUser goes once round the users, beginning after one, until it has the first due events of limit users.
// Each query skips the rest of a long backlog.
func dueByUser(conn db.Conn, lane Lane, after string, limit int) (queues [][]Event, err error) {
	for cursor, wrapped := after, false; len(queues) < limit; {
		events, err := due(conn, lane, cursor, limit)
		if err != nil {
			return nil, err
		}
		for i, event := range events {
			if wrapped && event.UserID > after {
				return queues, nil
			}
			if i == 0 || event.UserID != cursor {
				queues, cursor = append(queues, nil), event.UserID
			}
			queues[len(queues)-1] = append(queues[len(queues)-1], event)
		}
		if len(events) < limit {
			if wrapped || after == "" {
				break
			}
			cursor, wrapped = "", true
		}
	}
	return queues, nil
}

func due(conn db.Conn, lane Lane, afterUser string, limit int) ([]Event, error) {
	now := db.Now()
	where := db.Match{SQL: "lane = ? AND user_id > ? AND due_at <= ?", Args: []any{lane.Name, afterUser, now}}
	if lane.Model == Sequential {
		// The second test holds back a replayed event while a later one runs.
		where = where.And(`NOT EXISTS (SELECT 1 FROM outbox other WHERE other.lane = o.lane AND other.user_id = o.user_id
			AND other.dead_at IS NULL AND (other.id < o.id OR (other.claim <> '' AND other.due_at > ?)))`, now)
	}
	return db.All(conn, (*Event).fields, "SELECT "+eventColumns+" FROM outbox o"+conn.UseIndex("outbox_next")+"WHERE "+where.SQL+
		" ORDER BY user_id, due_at, id LIMIT ?", append(where.Args, limit)...)
}
