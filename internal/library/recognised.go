package library

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"albumen/internal/library/search"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
)

// RecognitionStage is the stage of one task of the models. It has the task's name.
type RecognitionStage struct {
	Task    recognition.Task
	Version int // from 1 to 99; a new model gets the next
}

// The versions of the stages for faces and for text. The search index has that for content.
const (
	FacesVersion = 1
	TextVersion  = 1
)

// RecognitionStages run only where their models are installed. So no event is written for them, which might find no server
// to handle it. Instead each medium's row says which of them it has had, and a server that has models looks for the others.
var RecognitionStages = []RecognitionStage{
	{recognition.Content, search.ContentVersion},
	{recognition.Faces, FacesVersion},
	{recognition.Text, TextVersion},
}

// recognised has two decimal digits for each of the RecognitionStages: the version that has run, or 0.
type recognised int64

const (
	versionsPerStage            = 100
	leftAlone        recognised = -1
)

// recognisable reports whether searches find the medium, and it has a preview that isn't about to be replaced.
func (m *Medium) recognisable() bool {
	generated := m.edition == math.MaxInt32
	return m.findable() && m.State == Ready && m.Stage(RenditionsStage).State != Waiting && !generated
}

func (m *Medium) versionRun(task recognition.Task) int {
	if record := m.Stage(string(task)); record.State != Due {
		return record.Version
	}
	return 0
}

// Lacks returns those of the tasks that are due for the medium.
func (m *Medium) Lacks(tasks []recognition.Task) []recognition.Task {
	var due []recognition.Task
	for _, stage := range RecognitionStages {
		if m.recognisable() && slices.Contains(tasks, stage.Task) && m.versionRun(stage.Task) < stage.Version {
			due = append(due, stage.Task)
		}
	}
	return due
}

// noteRecognition records what follows for recognition from a change that is about to be saved.
func (c change) noteRecognition() {
	m := c.after
	hasNewPreview := c.before != nil && c.before.Version != m.Version
	m.recognised = 0
	for _, stage := range RecognitionStages {
		if hasNewPreview && m.versionRun(stage.Task) > 0 {
			m.SetStageState(string(stage.Task), Due)
		}
		m.recognised = m.recognised*versionsPerStage + recognised(m.versionRun(stage.Task))
	}
	if !m.recognisable() {
		m.recognised = leftAlone
	}
}

// lacking lists every value of the column that a medium can have while one of the tasks is due, so that the engine seeks to each.
func lacking(tasks []recognition.Task) []recognised {
	var due []recognised
	current := []recognised{0}
	for _, stage := range RecognitionStages {
		var nextDue, nextCurrent []recognised
		for version := range recognised(stage.Version + 1) {
			for _, value := range due {
				nextDue = append(nextDue, value*versionsPerStage+version)
			}
			for _, value := range current {
				if int(version) < stage.Version && slices.Contains(tasks, stage.Task) {
					nextDue = append(nextDue, value*versionsPerStage+version)
				} else {
					nextCurrent = append(nextCurrent, value*versionsPerStage+version)
				}
			}
		}
		due, current = nextDue, nextCurrent
	}
	return due
}

func fromUnrecognised(conn db.Conn, where db.Match) string {
	return " FROM media" + conn.UseIndex("media_recognised") + "WHERE " + where.SQL
}

// Unrecognised returns the newest media that lack any of the tasks, of the first user after one who has such media.
// The user is empty if nobody after that one has any.
func (l *Library) Unrecognised(
	ctx context.Context, tasks []recognition.Task, afterUserID string, limit int,
) (userID string, mediaIDs []string, err error) {
	conn := l.db.Primary(ctx)
	var newest []Summary
	for _, value := range lacking(tasks) {
		later := db.Match{SQL: "recognised = ? AND user_id > ?", Args: []any{value, afterUserID}}
		first := "(SELECT user_id" + fromUnrecognised(conn, later) + " ORDER BY user_id LIMIT 1)"
		own := db.Match{SQL: "recognised = ?", Args: []any{value}}.And("user_id = "+first, later.Args...)
		found, err := db.All(conn, func(s *Summary) []any { return []any{&s.UserID, &s.TakenLocal, &s.ID} },
			"SELECT user_id, taken_local, id"+fromUnrecognised(conn, own)+" ORDER BY taken_local DESC LIMIT ?", append(own.Args, limit)...)
		if err != nil {
			return "", nil, fmt.Errorf("find the media that wait for recognition: %w", err)
		}
		newest = append(newest, found...)
	}
	slices.SortFunc(newest, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(a.UserID, b.UserID), cmp.Compare(b.TakenLocal, a.TakenLocal))
	})
	for _, medium := range newest[:min(len(newest), limit)] {
		if medium.UserID == newest[0].UserID {
			userID, mediaIDs = medium.UserID, append(mediaIDs, medium.ID)
		}
	}
	if userID == "" {
		return "", nil, nil
	}
	// A deleted account's media wait for the clean-up. Nothing can be saved for them, so they would come up again and again.
	exists, err := conn.Exists("SELECT 1 FROM revisions WHERE user_id = ?", userID)
	if err != nil {
		return "", nil, fmt.Errorf("ask whether an account exists: %w", err)
	}
	if !exists {
		return userID, nil, nil
	}
	return userID, mediaIDs, nil
}

// CountUnrecognised counts everyone's media that lack a task.
func (l *Library) CountUnrecognised(ctx context.Context, task recognition.Task) (int64, error) {
	return countUnrecognised(l.db.Primary(ctx), db.In("recognised", lacking([]recognition.Task{task})))
}

// pendingRecognition counts the media that wait for nothing but recognition. An empty user ID stands for everyone.
func (l *Library) pendingRecognition(ctx context.Context, userID string) (int64, error) {
	tasks, err := l.Recognition.Tasks(ctx)
	if err != nil || len(tasks) == 0 {
		return 0, err
	}
	where := db.In("recognised", lacking(tasks)).And("stages_state <> ? AND stages_edition >= ?", string(Waiting), l.Edition)
	if userID != "" {
		where = where.And("user_id = ?", userID)
	}
	return countUnrecognised(l.db.Primary(ctx), where)
}

func countUnrecognised(conn db.Conn, where db.Match) (int64, error) {
	count, err := db.Value[int64](conn, "SELECT COUNT(*)"+fromUnrecognised(conn, where), where.Args...)
	if err != nil {
		return 0, fmt.Errorf("count the media that wait for recognition: %w", err)
	}
	return count, nil
}

// Recognition is what the library asks of the models, which are a layer above it.
type Recognition struct {
	// Tasks returns those for which any of the installation's servers has a model.
	Tasks func(context.Context) ([]recognition.Task, error)
	// CanDescribe reports whether this server has the model for content.
	CanDescribe func() bool
	// Describe returns what a picture that shows the words would be like, or nil if this server can't tell.
	Describe func(ctx context.Context, words string) recognition.Vector
}

// RecognitionTasks returns each task for which the installation has a model once, in order.
func (l *Library) RecognitionTasks(ctx context.Context) ([]recognition.Task, error) {
	tasks, err := l.Recognition.Tasks(ctx)
	if err != nil {
		return nil, fmt.Errorf("read which models the servers have: %w", err)
	}
	sorted := append([]recognition.Task{}, tasks...)
	slices.Sort(sorted)
	return slices.Compact(sorted), nil
}

var withoutModels = Recognition{
	Tasks:       func(context.Context) ([]recognition.Task, error) { return nil, nil },
	CanDescribe: func() bool { return false },
	Describe:    func(context.Context, string) recognition.Vector { return nil },
}

// Recognised says what the models have found in a medium. Only its owner and their partners learn of it.
type Recognised struct {
	Content bool `json:"content" doc:"A search can find others like it"`
	Text    bool `json:"text" doc:"GET /media/{id}/text has some"`
}

// Recognised is empty for anyone else.
func (m *Medium) Recognised() Recognised {
	if !m.Grant.People {
		return Recognised{}
	}
	record := m.Stage(string(recognition.Content))
	return Recognised{Content: record.State == Done && record.Version == search.ContentVersion, Text: m.linesShown() != nil}
}

// SaveContent stores what a medium shows, or with nil that this is unknown. It is part of a Step.
func SaveContent(tx *db.Tx, m *Medium, vector recognition.Vector) error {
	return search.SaveVectors(tx, map[string]recognition.Vector{m.ID: vector})
}
