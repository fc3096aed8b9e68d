package api_test

import (
	"testing"

	"albumen/internal/testkit/apptest"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { apptest.Main(m) }

func ids(ids ...string) JSON { return JSON{"ids": ids} }
