package phrase

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// It is a Wednesday.
var july = Calendar{Today: day(2026, 7, 15)}

func written(p Period) string {
	layout := time.DateOnly
	if p.Yearly {
		layout = "01-02"
	}
	return p.First.Format(layout) + " " + p.Last.Format(layout)
}

func TestDatesAreReadAsPeopleWriteThem(t *testing.T) {
	for want, phrases := range map[string]string{
		"2019-01-01 2019-12-31": "2019|2019년|7 years ago|7년 전|seven years ago|19년|'19",
		"2018-01-01 2019-12-31": "2018-2019|2018 to 2019|from 2018 until 2019|between 2018 and 2019|2018년부터 2019년까지",
		"2018-04-01 2018-06-30": "April to June 2018|Apr-Jun 2018|2018년 4월부터 6월까지|2018년 4월~6월",
		"2017-12-20 2018-01-05": "20 December to 5 January 2018|between 20 Dec 2017 and 5 Jan 2018|2017-12-20 to 2018-01-05",
		"1990-01-01 1999-12-31": "the 1990s|90s|1990년대|90년대",
		"0001-01-01 2011-12-31": "before 2012|until 2011|2012년 이전|2011년까지",
		"2024-01-01 9999-12-31": "after 2023|since January 2024|2024년 이후|2024년부터",
		"2016-07-15 2026-07-15": "last 10 years|in the past ten years|최근 10년",
		"2026-07-08 2026-07-15": "past week|last 7 days|지난 7일",
		"2016-01-01 2016-12-31": "10년 전",
		"11-01 02-29":           "November to February",
		"2023-07-01 2023-07-31": "July 2023|jul. 2023|2023-07|2023년 7월|2023년7월|in July of 2023|7/2023|Jul '23|23년 7월",
		"2019-12-31 2019-12-31": "2019-12-31|2019/12/31|2019. 12. 31.|31.12.2019|12/31/2019|December 31st, 2019|31 Dec 2019|2019년 12월 31일에",
		"2019-12-30 2019-12-30": "20191230",
		"2025-06-01 2025-08-31": "last summer|Summer 2025|summer last year|지난여름|작년 여름",
		"2026-06-01 2026-08-31": "this summer|올여름|이번 여름",
		"2025-12-01 2026-02-28": "last winter|this winter|winter 2025",
		"2025-07-01 2025-07-31": "last July|작년 7월",
		"2025-01-01 2025-12-31": "last year|작년|지난해|a year ago",
		"2024-01-01 2024-12-31": "재작년",
		"2026-06-01 2026-06-30": "last month|지난달|1개월 전",
		"2026-07-06 2026-07-12": "last week|지난주",
		"2026-07-11 2026-07-12": "last weekend|지난 주말",
		"2026-07-14 2026-07-14": "yesterday|어제|1일 전",
		"12-01 12-31":           "december|12월",
		"12-25 12-25":           "25 December|12월 25일",
		"02-29 02-29":           "February 29",
		"12-01 02-29":           "winter|겨울",
	} {
		for typed := range strings.SplitSeq(phrases, "|") {
			reading := Read(typed, nil, july)
			if assert.Len(t, reading.Parts, 1, typed) {
				assert.Equal(t, want, written(reading.Parts[0].Period), typed)
				assert.Empty(t, reading.Rest, typed)
			}
		}
	}
	const noDates = "1234|4711|1/2/2019|2019-02-30|dec|last|13월|전주|주말|일|the last supper|marches|" +
		"before and after|between|until|past|x0s|to"
	for typed := range strings.SplitSeq(noDates, "|") {
		assert.Equal(t, Reading{Rest: typed}, Read(typed, nil, july), typed)
	}
	south := Calendar{Today: july.Today, Southern: true}
	assert.Equal(t, "2025-12-01 2026-02-28", written(Read("last summer", nil, south).Parts[0].Period))
}

func TestAWinterOfAnyYearGoesRoundTheNewYear(t *testing.T) {
	winter := Read("winter", nil, july).Parts[0].Period
	for date, want := range map[time.Time]bool{day(2001, 12, 1): true, day(2016, 2, 29): true, day(2016, 3, 1): false} {
		assert.Equal(t, want, winter.Has(date), date)
	}
}

func TestNamesAreTakenAndTheRestDescribesThePicture(t *testing.T) {
	names := Names{}
	for _, person := range []string{"Grandma", "June", "민아", "Mary Ann", "Mary"} {
		names.Add(person, Meaning{Kind: Person, Values: []string{person}, Trust: Certain})
	}
	for _, place := range []string{"New York", "고양", "서울", "Orange", "Turkey"} {
		names.Add(place, Meaning{Kind: Place, Values: []string{place}, Trust: Likely})
	}
	for typed, want := range map[string]string{
		"Grandma beach 2019":                     "[Grandma] [] beach",
		"photos of grandma’s cake in New York":   "[Grandma] [New York] cake",
		"grandmas":                               "[Grandma] ",
		"Mary Ann and Mary with a dog in a boat": "[Mary Ann] [Mary] dog in a boat",
		"june":                                   "[June] ",
		"민아랑 서울에서 찍은 고양이 사진": "[민아] [서울] 고양이",
		"민아를":                "[민아] ",
		"my photos of cats":  "cats",
		"picture frame":      "picture frame",
		"photos":             "photos",
		"dog videos":         "[video] dog",
		"turkeys":            "turkeys",
		"a dog on the beach": "a dog on the beach",
	} {
		reading, got := Read(typed, names, july), ""
		for _, part := range reading.Parts {
			got += fmt.Sprint(part.Values, " ")
		}
		assert.Equal(t, want, got+reading.Rest, typed)
	}

	const typed = "Mary with an orange cat in 2019"
	reading := Read(typed, names, july)
	assert.Equal(t, Likely, reading.Trust())
	assert.Equal(t, "orange cat", reading.OnlyCertain(typed).Rest)
	assert.Equal(t, "Mary with an orange cat", reading.Parts[2].Without)
}

func TestHowSurelyWordsMeanWhatTheyName(t *testing.T) {
	names := Names{}
	for _, person := range []string{"Jisoo Park", "Uncle José", "Baby Jun", "Rose Hill", "김민아", "이하늘"} {
		names.AddPerson(person, person)
	}
	for _, place := range []string{"Orange", "고양"} {
		names.Add(place, Meaning{Kind: Place, Values: []string{place}, Trust: Likely})
	}
	for want, phrases := range map[Trust]string{
		Certain:  "Jisoo beach|jose|Jun|민아랑|Rose Hill|cats in Orange|고양에서|snow in March|videos",
		Likely:   "dog park|baby|rose garden|하늘|orange cat|video game",
		Doubtful: "roses|winter coat|80s party",
	} {
		for typed := range strings.SplitSeq(phrases, "|") {
			reading := Read(typed, names, july)
			assert.Len(t, reading.Parts, 1, typed)
			assert.Equal(t, want, reading.Trust(), typed)
		}
	}
	assert.Equal(t, "김민아", Read("민아랑", names, july).Parts[0].Name)
}
