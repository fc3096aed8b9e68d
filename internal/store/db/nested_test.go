package db_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/store/db"
)

func TestATransactionInsideAnotherIsRefused(t *testing.T) {
	database := open(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // so that a hang fails the test
	defer cancel()
	err := database.Tx(ctx, func(tx *db.Tx) error {
		assert.ErrorIs(t, database.Tx(ctx, latch("inner")), db.ErrNested)
		_, err := database.Exec(ctx, "INSERT INTO latches (name, turns) VALUES ('statement', 1)")
		assert.ErrorIs(t, err, db.ErrNested)
		tx.AfterCommit(func() { assert.NoError(t, database.Tx(ctx, latch("afterwards"))) })
		return tx.Latch("outer")
	})
	require.NoError(t, err)
	require.Equal(t, []string{"afterwards", "outer"}, latches(t, database))
}
