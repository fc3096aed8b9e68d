package main

import (
	"context"
	"fmt"
	"net/http"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
)

// join has user1 and the next ones share their libraries with the bench's user, unless an earlier run has.
func (b *bench) join(ctx context.Context, partners int) error {
	var known struct{ Items []struct{ UserID string } }
	if err := b.user.Do(ctx, http.MethodGet, "/partners", nil, &known); err != nil {
		return fmt.Errorf("list the partners: %w", err)
	}
	for n := len(known.Items) + 1; n <= partners; n++ {
		partner := client.New(b.server.URL)
		if err := partner.LogIn(ctx, fmt.Sprintf("user%d@example.com", n), rig.Password); err != nil {
			return fmt.Errorf("log in as partner %d: %w", n, err)
		}
		var me client.Me
		if err := partner.Do(ctx, http.MethodGet, "/me", nil, &me); err != nil {
			return fmt.Errorf("read partner %d: %w", n, err)
		}
		if err := partner.Do(ctx, http.MethodPost, "/partners", map[string]string{"email": searcher}, nil); err != nil {
			return fmt.Errorf("offer library %d: %w", n, err)
		}
		if err := b.user.Do(ctx, http.MethodPost, "/partners/"+me.ID+"/accept", nil, nil); err != nil {
			return fmt.Errorf("accept library %d: %w", n, err)
		}
	}
	b.whose = "&household=true"
	return nil
}
