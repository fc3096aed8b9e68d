package lock_test

import (
	"testing"

	"albumen/internal/store/lock"
	"albumen/internal/store/lock/locktest"
)

func TestMemory(t *testing.T) {
	var locker lock.Memory
	locktest.Run(t, &locker, &locker)
}
