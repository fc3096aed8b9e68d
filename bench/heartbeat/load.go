package main

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A way sends one user's heartbeats for as long as more returns true.
type way func(ctx context.Context, to instance, u user, more func() bool) error

func compare(ctx context.Context, cached, baseline instance, users []user) error {
	fmt.Printf("%-36s %12s %12s %7s\n", fmt.Sprintf("heartbeats a second, %d clients", len(users)), "to Redis", "to MySQL", "ratio")
	for _, level := range []struct {
		name string
		beat way
	}{{"recording alone", directly}, {"over HTTP, with the session's check", overHTTP}} {
		var rates [2][]float64
		for range *rounds {
			for i, to := range []instance{cached, baseline} {
				rate, err := measure(ctx, level.beat, to, users)
				if err != nil {
					return err
				}
				rates[i] = append(rates[i], rate)
			}
		}
		fmt.Printf("%-36s %12.0f %12.0f %6.1f×\n", level.name, median(rates[0]), median(rates[1]), median(rates[0])/median(rates[1]))
	}
	return nil
}

func measure(ctx context.Context, beat way, to instance, users []user) (perSecond float64, err error) {
	var beats atomic.Int64
	var group errgroup.Group
	start := time.Now()
	for _, u := range users {
		group.Go(func() error {
			return beat(ctx, to, u, func() bool { return ctx.Err() == nil && time.Since(start) < *span && beats.Add(1) > 0 })
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return float64(beats.Load()) / time.Since(start).Seconds(), ctx.Err()
}

func directly(ctx context.Context, to instance, u user, more func() bool) error {
	for more() {
		to.Presence.Beat(ctx, u.id)
	}
	return nil
}

// overHTTP writes its requests by hand: an http.Client would take much of the processor from the server.
func overHTTP(ctx context.Context, to instance, u user, more func() bool) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", to.address)
	if err != nil {
		return err
	}
	defer conn.Close()
	request := fmt.Appendf(nil,
		"POST /api/v1/me/heartbeat HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Length: 0\r\n\r\n", to.address, u.token)
	for answers := bufio.NewReader(conn); more(); {
		if _, err := conn.Write(request); err != nil {
			return err
		}
		answer, err := http.ReadResponse(answers, nil)
		if err != nil {
			return err
		}
		if err := answer.Body.Close(); err != nil || answer.StatusCode != http.StatusNoContent {
			return fmt.Errorf("a heartbeat was answered with %s", answer.Status)
		}
	}
	return nil
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
