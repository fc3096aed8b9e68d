package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"albumen/bench/rig"
	"albumen/internal/api"
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
	"albumen/internal/testkit/apptest"
)

// A small library, and ten times a usual one.
var librarySizes = [2]int{2_000, 200_000}

type object = map[string]any

// tour calls operations by their IDs in the OpenAPI document, and keeps the first error.
type tour struct {
	*bench
	ctx     context.Context
	routes  map[string][2]string
	timings map[string]*rig.Timings
	err     error
}

// operations times every operation at both sizes, and fails if the tour leaves one out.
func operations(ctx context.Context, b *bench) error {
	routes := map[string][2]string{}
	for path, item := range api.Document().Paths {
		for _, declared := range []*huma.Operation{item.Get, item.Post, item.Patch, item.Put, item.Delete} {
			if declared != nil {
				routes[declared.OperationID] = [2]string{declared.Method, strings.TrimPrefix(path, api.Prefix)}
			}
		}
	}
	delete(routes, "installModels") // it would download 1.6 GB
	delete(routes, "backUpNow")     // bench/backup times backups
	root, err := os.MkdirTemp("", "albumen-folders-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	b.Environment = append(b.Environment, apptest.FolderSettings(root)...)
	stopProvider, err := b.addProvider(ctx)
	if err != nil {
		return err
	}
	defer stopProvider()
	var tours [2]*tour
	var admin *client.Client
	for i, size := range librarySizes {
		name := fmt.Sprint("size", size, "user")
		user, err := b.generate(ctx, name, size, "--files")
		if err != nil {
			return err
		}
		admin = cmp.Or(admin, user)
		t := &tour{bench: b, ctx: ctx, routes: routes, timings: map[string]*rig.Timings{}}
		for range 3 {
			t.details(user)
			t.people(user)
			t.library(user)
			t.sharing(user)
			t.partners(user)
			t.reactions(user)
			t.changes(user)
			t.account(name + "0@example.com")
			t.provider(name + "0@example.com")
			t.admin(admin)
			t.devices(user)
			t.folders(admin, user, root)
		}
		tours[i] = t
		if t.err != nil {
			return t.err
		}
	}
	fmt.Printf("%-28s %12d %12d media: median ms\n", "", librarySizes[0], librarySizes[1])
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(routes)) {
		if tours[0].timings[name] == nil {
			missing = append(missing, name)
			continue
		}
		fmt.Printf("%-28s %12.2f %12.2f\n", name, tours[0].timings[name].Millis(0.5), tours[1].timings[name].Millis(0.5))
	}
	if len(missing) > 0 {
		return fmt.Errorf("the tour leaves out these operations: %s", strings.Join(missing, ", "))
	}
	return nil
}

func (t *tour) time(name string, work func() error) {
	if t.timings[name] == nil {
		t.timings[name] = &rig.Timings{}
	}
	if t.err == nil {
		if err := t.timings[name].Time(work); err != nil {
			t.err = fmt.Errorf("%s: %w", name, err)
		}
	}
}

// prepare does what an operation needs, and doesn't time it.
func (t *tour) prepare(work func() error) {
	if t.err == nil {
		t.err = work()
	}
}

var parameter = regexp.MustCompile(`\{\w+\}`)

// call fills the path's parameters in order. One more value is the query.
func (t *tour) call(user *client.Client, name string, body any, values ...any) (answer object) {
	method, path := t.routes[name][0], parameter.ReplaceAllString(t.routes[name][1], "%v")
	if len(values) > strings.Count(path, "%v") {
		path += "?%v"
	}
	t.time(name, func() error { return user.Do(t.ctx, method, fmt.Sprintf(path, values...), body, &answer) })
	return answer
}

func (t *tour) fetch(name string, url any) {
	t.time(name, func() error { _, err := client.New(t.URL).Fetch(t.ctx, fmt.Sprint(url)); return err })
}

// column picks a field from each of a list's items.
func column(list object, field string) (values []any) {
	items, _ := list["items"].([]any)
	for _, item := range items {
		values = append(values, item.(object)[field])
	}
	return values
}

func first(list object, field string) any { return append(column(list, field), nil)[0] }

func (t *tour) newUser() (user *client.Client, me object) {
	user = client.New(t.URL)
	tokens := t.call(user, "signUp", object{"email": id.New() + "@example.com", "password": rig.Password})
	user.SetToken(fmt.Sprint(tokens["accessToken"]))
	return user, t.call(user, "getMe", nil)
}
