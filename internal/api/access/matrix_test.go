// The access matrix calls every operation of the OpenAPI document as every kind of caller.
package access_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"albumen/internal/api"
	"albumen/internal/kit/id"
	"albumen/internal/testkit/apptest"
)

type JSON = apptest.JSON

func TestMain(m *testing.M) { apptest.Main(m) }

// callers is a set of the matrix's columns.
type callers int

// row is one request, and those for whom it succeeds.
type row struct {
	allowed   callers
	operation string
	arguments JSON
	code      string
}

func may(allowed callers, operation string, arguments JSON) row {
	return row{allowed: allowed, operation: operation, arguments: arguments}
}

// asFarAs is for a request that can't succeed in this world: those allowed get as far as that problem.
func (r row) asFarAs(code string) row {
	r.code = code
	return r
}

func list(items ...any) []any { return items }

func documented() map[string]*huma.Operation {
	operations := map[string]*huma.Operation{}
	for _, path := range api.Document().Paths {
		for _, op := range []*huma.Operation{path.Get, path.Head, path.Post, path.Put, path.Patch, path.Delete, path.Options} {
			if op != nil {
				operations[op.OperationID] = op
			}
		}
	}
	return operations
}

var namesAThing = regexp.MustCompile(`^ids?$|Ids?$`)

// idFields lists the fields of a body, at any depth, that name things.
func idFields(schemas huma.Registry, schema *huma.Schema) (fields []string) {
	if schema == nil {
		return nil
	}
	if schema.Ref != "" {
		schema = schemas.SchemaFromRef(schema.Ref)
	}
	for name, property := range schema.Properties {
		if namesAThing.MatchString(name) {
			fields = append(fields, name)
		}
		fields = append(fields, idFields(schemas, property)...)
	}
	return append(fields, idFields(schemas, schema.Items)...)
}

func TestTheAccessMatrixCoversEveryOperationAndID(t *testing.T) {
	t.Parallel()
	tried, schemas := map[string]string{}, api.Document().Components.Schemas
	for _, r := range accessRows {
		arguments, err := json.Marshal(r.arguments)
		require.NoError(t, err)
		tried[r.operation] += string(arguments)
	}
	for name, op := range documented() {
		if !assert.NotEmpty(t, tried[name], "%s needs a row in accessRows", name) {
			continue
		}
		var fields []string
		for _, parameter := range op.Parameters {
			if namesAThing.MatchString(parameter.Name) {
				fields = append(fields, parameter.Name)
			}
		}
		if op.RequestBody != nil && op.RequestBody.Content["application/json"] != nil {
			fields = append(fields, idFields(schemas, op.RequestBody.Content["application/json"].Schema)...)
		}
		for _, field := range fields {
			assert.Contains(t, tried[name], `"`+field+`":`, "%s needs a row in accessRows that fills in %s", name, field)
		}
	}
}

// matrix runs the rows in a world.
type matrix struct {
	*world
	client *apptest.User
	told   map[string]bool // the secrets that someone was rightly told
}

func TestAccessMatrix(t *testing.T) {
	t.Parallel()
	m := matrix{world: newWorld(t), told: map[string]bool{}}
	m.client = m.Visitor()
	operations := documented()
	for _, r := range accessRows {
		op := operations[r.operation]
		require.NotNil(t, op, "the API has no %s", r.operation)
		for _, c := range m.callers {
			if r.allowed&c.is == 0 {
				m.expectRefusal(op, r, c)
			}
		}
		assert.Empty(t, m.undo(), "a refusal of %s %v changed something", r.operation, r.arguments)
		for _, c := range m.callers {
			if r.allowed&c.is != 0 {
				m.expectSuccess(op, r, c)
			}
		}
		if op.Method == http.MethodGet {
			m.undo() // asking for an upload renews it
		}
	}
	for _, s := range m.secrets {
		assert.True(t, m.told[s.what], "nobody was told %s, so looking for it proves nothing", s.what)
	}
	t.Logf("%d operations, %d rows, %d callers", len(operations), len(accessRows), len(m.callers))
}

func (m matrix) expectSuccess(op *huma.Operation, r row, c caller) {
	reply, cell := m.call(op, r, c, m.names)
	if r.code != "" {
		assert.Contains(m.t, string(reply.Body), `"code":"`+r.code+`"`, cell)
	} else {
		assert.Less(m.t, reply.Status, 300, cell)
	}
	if op.Method == http.MethodGet {
		return
	}
	changed := m.undo()
	if c.is&(albumOwner|tokens) != 0 || c.is == linkVisitor && r.operation == "cancelGuestUpload" {
		return
	}
	untouched := []string{"users", "sessions", "api_tokens", "uploads", "people", "faces"}
	if c.is != editingPartner || r.allowed&viewingPartner != 0 { // what only an editing partner may do is to edit
		untouched = append(untouched, "media")
	}
	if c.is == editingPartner && r.operation == "editPerson" {
		untouched = []string{"users", "sessions", "api_tokens", "uploads", "media"}
	}
	for _, table := range untouched {
		assert.NotContains(m.t, strings.Join(changed[table], "\n"), m.ownerID, "%s changed the owner's %s", cell, table)
	}
}

func (m matrix) expectRefusal(op *huma.Operation, r row, c caller) {
	reply, cell := m.call(op, r, c, m.names)
	public := op.Security == nil
	switch {
	case !public && c.is&(users|tokens) == 0, c.is == lockedOut && strings.Contains(op.Path, "/links/{token}"):
		assert.Equal(m.t, http.StatusUnauthorized, reply.Status, cell)
	case strings.Contains(op.Path, "/admin/"):
		assert.Equal(m.t, http.StatusForbidden, reply.Status, cell)
	case !public && (c.is&(albumOwner|tokens|members) != 0 || c.is&partners != 0 && r.namesWhatPartnersSee()):
		// They may know that it exists.
		assert.Contains(m.t, []int{http.StatusForbidden, http.StatusNotFound}, reply.Status, cell)
	default:
		unknown := JSON{}
		for name, value := range m.names {
			unknown[name] = value
			if anID.MatchString(fmt.Sprint(value)) {
				unknown[name] = id.New()
			}
		}
		missing, _ := m.call(op, r, c, unknown)
		assert.Equal(m.t, http.StatusNotFound, reply.Status, cell)
		assert.Equal(m.t, string(missing.Body), string(reply.Body), "%s differs from what doesn't exist", cell)
	}
}

var (
	placeholder = regexp.MustCompile(`"\$\w+"`)
	anID        = regexp.MustCompile(`^[0-9a-v]{26}$`) // not a secret, whose holder knows that it existed
)

// call sends a row's request, and looks for secrets in whatever comes back.
func (m matrix) call(op *huma.Operation, r row, c caller, shared JSON) (reply apptest.Reply, cell string) {
	names := maps.Clone(shared)
	maps.Copy(names, c.names)
	encode := func(value any) []byte {
		text, err := json.Marshal(value)
		require.NoError(m.t, err)
		return text
	}
	var arguments JSON
	require.NoError(m.t, json.Unmarshal(placeholder.ReplaceAllFunc(encode(r.arguments), func(name []byte) []byte {
		value := names[string(name[2:len(name)-1])]
		require.NotNil(m.t, value, "the world has no %s", name)
		return encode(value)
	}), &arguments))

	path, query := op.Path, url.Values{}
	headers := []string{"Content-Type", "application/json", "Authorization", "Bearer " + c.bearer}
	for _, parameter := range op.Parameters {
		if value, given := arguments[parameter.Name]; given && parameter.In == "path" {
			path = strings.Replace(path, "{"+parameter.Name+"}", fmt.Sprint(value), 1)
		} else if given && parameter.In == "header" {
			headers = append(headers, parameter.Name, fmt.Sprint(value))
		} else if given {
			query.Set(parameter.Name, fmt.Sprint(value))
		}
		delete(arguments, parameter.Name)
	}
	var body []byte
	if op.RequestBody != nil {
		body = []byte("{}")
	}
	if len(arguments) > 0 {
		body = encode(arguments)
	}
	reply = m.client.Raw(op.Method, path+"?"+query.Encode(), body, headers...)
	cell = fmt.Sprintf("%s %s as %s (%d %.200q)", r.operation, encode(r.arguments), c.name, reply.Status, reply.Body)
	for _, s := range m.secrets {
		if strings.Contains(string(reply.Body), s.text) {
			m.told[s.what] = true
			assert.NotZero(m.t, s.knownTo&c.is, "%s gave away %s", cell, s.what)
		}
	}
	return reply, cell
}
