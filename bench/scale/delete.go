package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"albumen/bench/rig"
	"albumen/internal/kit/id"
)

// deleteAccount deletes a small and a large account, so that the batch's memory can be compared.
func deleteAccount(ctx context.Context, b *bench) error {
	if _, err := b.SignUp(ctx); err != nil { // the first is the admin, who can't leave
		return err
	}
	for _, media := range []int{10_000, 100_000} {
		user, err := b.generate(ctx, id.New(), media, "--files")
		if err != nil {
			return err
		}
		var request rig.Timings
		err = request.Time(func() error {
			return user.Do(ctx, http.MethodPost, "/me/delete", map[string]string{"password": rig.Password}, nil)
		})
		if err != nil {
			return err
		}
		took, peak, err := rig.Run(b.Command(ctx, "bin/storage-batch"))
		if err != nil {
			return err
		}
		show(fmt.Sprintf("%d media: the request", media), fmt.Sprintf("%.0f ms", request.Millis(1)))
		show(fmt.Sprintf("%d objects: the batch", 3*media),
			fmt.Sprintf("%s, %.0f objects a second, at most %.0f MB", took.Round(time.Millisecond), 3*float64(media)/took.Seconds(), peak))
	}
	return nil
}
