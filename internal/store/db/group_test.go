package db_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
)

func TestTransactionsThatRunTogetherSucceedAndFailAlone(t *testing.T) {
	database := open(t)
	errRefused := errors.New("refused")
	var writers sync.WaitGroup
	for i := range 400 {
		writers.Go(func() {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			name, committed := fmt.Sprint("writer ", i), false
			work := func(tx *db.Tx) error {
				tx.AfterCommit(func() { committed = true })
				if err := tx.Latch(name); err != nil || i%4 == 0 {
					return err
				}
				if i%4 == 1 {
					panic("broken")
				}
				return errRefused
			}
			switch i % 4 {
			case 0:
				assert.NoError(t, database.Tx(ctx, work))
			case 1:
				assert.Panics(t, func() { _ = database.Tx(ctx, work) })
			case 2:
				assert.ErrorIs(t, database.Tx(ctx, work), errRefused)
			case 3:
				go cancel()
				assert.Error(t, database.Tx(ctx, work))
			}
			visible, err := database.Primary(t.Context()).Exists("SELECT 1 FROM latches WHERE name = ?", name)
			assert.NoError(t, err)
			assert.Equal(t, []bool{i%4 == 0, i%4 == 0}, []bool{visible, committed}, name)
		})
	}
	writers.Wait()
	count, err := db.Value[int](database.Primary(t.Context()), "SELECT COUNT(*) FROM latches")
	require.NoError(t, err)
	require.Equal(t, 100, count)
}
