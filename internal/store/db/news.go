package db

import "sync"

// listeners hear what this process's transactions announce.
type listeners struct{ all sync.Map }

// Listen calls hear with whatever this process announces, until stop is called. Hear must not wait.
func (d *DB) Listen(hear func(news any)) (stop func()) {
	d.listeners.all.Store(&hear, hear)
	return func() { d.listeners.all.Delete(&hear) }
}

// Announce tells this process's listeners of something once the transaction has committed. Unlike an event, a crash loses it.
func (tx *Tx) Announce(news any) { tx.news = append(tx.news, news) }

// Announce tells them at once, after an Exec.
func (d *DB) Announce(news any) { d.listeners.tell([]any{news}) }

func (l *listeners) tell(announced []any) {
	for _, news := range announced {
		l.all.Range(func(_, hear any) bool {
			hear.(func(any))(news)
			return true
		})
	}
}
