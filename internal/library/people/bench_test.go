package people_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/library/people"
	"albumen/internal/media/recognition"
	"albumen/internal/store/db"
	"albumen/internal/testkit/apptest"
	"albumen/internal/testkit/fixture"
)

var benchFaces = flag.Int("faces", 100_000, "how many faces the benchmark's library has")

// population has 3,000 people, of whom a few are in most photos. Three faces in ten are of strangers who are seen once.
type population struct {
	fixture.Crowd
	random *rand.Rand
	ids    []string
	looks  []fixture.Looks
}

func newPopulation() population {
	p := population{Crowd: fixture.NewCrowd(3), random: rand.New(rand.NewPCG(3, 0))}
	for range 3000 {
		p.ids, p.looks = append(p.ids, id.New()), append(p.looks, p.Person())
	}
	return p
}

func (p population) next(place int) (personID string, face recognition.Face) {
	if p.random.IntN(10) < 3 {
		return id.New(), p.Face(p.Person(), place)
	}
	who := int(math.Pow(float64(len(p.ids)), p.random.Float64())) - 1
	return p.ids[who], p.Face(p.looks[who], place)
}

// fill adds photos of two faces each.
func (p population) fill(o owner, faces int) {
	const atOnce = 250
	for done := 0; done < faces; done += 2 * atOnce {
		var media []library.Medium
		var grouped []people.Grouped
		for i := range atOnce {
			m := o.medium()
			m.TakenLocal = int64(done/2+i) * time.Hour.Microseconds()
			media = append(media, m)
			for place := range 2 {
				personID, face := p.next(place)
				grouped = append(grouped, people.Grouped{MediaID: m.ID, ID: personID, Face: face})
			}
		}
		o.inTx(func(tx *db.Tx) error {
			if err := library.Insert(tx, media); err != nil {
				return err
			}
			return people.SaveGrouped(tx, o.ID, grouped)
		})
	}
}

func report(what string, times int, work func() time.Duration) {
	took := make([]float64, times)
	for i := range took {
		took[i] = work().Seconds() * 1000
	}
	slices.Sort(took)
	fmt.Printf("%-52s median %7.2f ms   p99 %7.2f ms   (%d)\n", what, took[times/2], took[times*99/100], times)
}

func timed(work func()) func() time.Duration {
	return func() time.Duration {
		began := time.Now()
		work()
		return time.Since(began)
	}
}

// BenchmarkPeople prints its own figures, so run it with -benchtime 1x. A face's time includes its transaction's commit.
func BenchmarkPeople(b *testing.B) {
	o, p := newOwner(b, apptest.Start(b)), newPopulation()
	filled := 0
	for _, size := range []int{*benchFaces / 10, *benchFaces / 2, *benchFaces} {
		p.fill(o, size-filled)
		filled = size
		report(fmt.Sprintf("a new face among %d", size), 500, func() time.Duration {
			mediaID := o.photo()
			_, face := p.next(0)
			return timed(func() { o.see(mediaID, 1, face) })()
		})
	}
	first := o.Must("GET", "/people?limit=60", nil)["items"].([]any)
	var ids []string
	for i, person := range first {
		ids = append(ids, person.(JSON)["id"].(string))
		o.Must("PATCH", "/people/"+ids[i], JSON{"name": fmt.Sprint("Name ", i)})
	}
	get := func(what, path string) { report(what, 20, timed(func() { o.Must("GET", path, nil) })) }
	get("the first 100 people", "/people")
	get(fmt.Sprintf("a page of the %v photos of one person", first[0].(JSON)["count"]), "/search?personId="+ids[0])
	get("a page of two people together", "/search?personId="+ids[0]+"&personId="+ids[1])
	get("a round of suggestions", "/people/suggestions")
	merge := func() { o.Must("POST", "/people/"+ids[0]+"/merge", JSON{"personIds": ids[1:2]}) }
	report(fmt.Sprintf("merging a person of %v photos", first[1].(JSON)["count"]), 1, timed(merge))
	report("turning people off", 1, timed(func() { o.Must("PUT", "/me/people", JSON{"on": false}) }))
}
