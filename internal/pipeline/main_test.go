package pipeline_test

import (
	"testing"

	"albumen/internal/testkit/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }
