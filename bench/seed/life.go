package main

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"albumen/internal/kit/id"
	"albumen/internal/library"
	"albumen/internal/media/meta"
)

var (
	words   = strings.Fields("beach birthday garden snow wedding harbour picnic concert market sunset 제주바다 생일파티 벚꽃놀이 東京の夜景 花火大会 café")
	cameras = [][2]string{
		{"Apple", "iPhone 15"}, {"Google", "Pixel 8"}, {"Canon", "Canon EOS R6"}, {"samsung", "SM-S918N"}, {"SONY", "ILCE-7M3"},
	}
	towns = [][2]float64{
		{37.57, 126.98}, {33.50, 126.53}, {35.68, 139.69}, {48.86, 2.35},
		{51.51, -0.13}, {40.71, -74.01}, {-33.87, 151.21}, {-22.91, -43.17},
	}
	shapes = [][2]int{{4032, 3024}, {3024, 4032}, {6000, 4000}, {3840, 2160}}
	// A ThumbHash of a soft landscape.
	placeholder = []byte{
		0xd5, 0x07, 0x12, 0x1d, 0x04, 0x67, 0x87, 0x8f, 0x77, 0x57, 0x87, 0x48, 0x87, 0x87, 0x97, 0x87, 0x58, 0x78, 0x90, 0x95, 0x08,
	}
)

// life is twenty years of one user's pictures, oldest first, taken in outings.
type life struct {
	userID   string
	albumIDs []string

	random         *rand.Rand
	count, oneDay  int
	made           int
	clock          time.Time
	leftOfOuting   int
	town           [2]float64
	camera         [2]string
	albumID, topic string
}

const meanOuting = 40

func newLife(userID string, seed uint64, count, oneDay int) *life {
	return &life{
		userID: userID, random: rand.New(rand.NewPCG(seed, 1)), count: count, oneDay: oneDay,
		clock: time.Date(2006, time.January, 1, 9, 0, 0, 0, time.UTC),
	}
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (l *life) beginOuting() {
	l.leftOfOuting = 1 + l.random.IntN(2*meanOuting)
	outings := max(1, (l.count-l.oneDay)/meanOuting)
	l.clock = l.clock.Add(time.Duration(float64(20*365*24*time.Hour) / float64(outings) * (0.4 + l.random.Float64())))
	if l.oneDay > 0 && l.made >= (l.count-l.oneDay)/2 {
		l.leftOfOuting, l.count, l.oneDay = l.oneDay, l.count-l.oneDay, 0
		l.clock = l.clock.Truncate(24 * time.Hour).Add(25 * time.Hour)
	}
	home := pick(l.random, towns)
	l.town = [2]float64{home[0] + l.random.NormFloat64()/2, home[1] + l.random.NormFloat64()/2}
	l.camera, l.topic, l.albumID = pick(l.random, cameras), pick(l.random, words), ""
	if len(l.albumIDs) > 0 && l.random.IntN(3) == 0 {
		l.albumID = pick(l.random, l.albumIDs)
	}
}

func (l *life) next() library.Medium {
	if l.leftOfOuting == 0 {
		l.beginOuting()
	}
	l.leftOfOuting--
	l.made++
	l.clock = l.clock.Add(time.Duration(l.random.Int64N(int64(time.Second))))
	shape := pick(l.random, shapes)
	m := library.Medium{
		Summary: library.Summary{
			ID: l.id(), UserID: l.userID, Name: fmt.Sprintf("IMG_%04d.JPG", l.made%10_000), Kind: meta.Photo, State: library.Ready,
			Width: shape[0], Height: shape[1], Placeholder: placeholder, Version: 1, TakenLocal: l.clock.UnixMicro(),
			Favourite: l.random.IntN(50) == 0, MIME: "image/jpeg",
		},
		Size: 1e6 + l.random.Int64N(4e6), SHA256: id.Digest(l.userID + strconv.Itoa(l.made)),
		Make: l.camera[0], Model: l.camera[1], UploadedAt: time.Now().UnixMilli(),
	}
	if l.random.IntN(10) < 7 {
		m.Lat, m.Lon = new(l.town[0]+l.random.NormFloat64()/500), new(l.town[1]+l.random.NormFloat64()/500)
	}
	if l.random.IntN(20) == 0 {
		m.Caption = l.topic + " " + pick(l.random, words)
	}
	if l.albumID != "" {
		m.AlbumIDs = []string{l.albumID}
	}
	return m
}

// id has the locality of real IDs, which come a few to a second rather than thousands.
func (l *life) id() string {
	return idPrefix(l.userID) + fmt.Sprintf("%04s", strconv.FormatInt(int64(l.made/20), 32)) + id.New()[11:]
}

// idPrefix begins the IDs of a user's media.
func idPrefix(userID string) string { return "x" + userID[12:18] }
