package library

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"albumen/internal/media/meta"
)

// IsRAW reports whether the original holds a sensor's data.
func (s *Summary) IsRAW() bool { return meta.IsRAW(s.MIME) }

var (
	// What phones and desktops call a screenshot, in their most used languages.
	screenshotName = regexp.MustCompile(`(?i)screen[ _-]?(shot|cap)|bildschirmfoto|schermafbeelding|schermata|sk[äæ]rm(avbild|billede)|` +
		`capture d.[ée]cran|captura de (pantalla|tela|ecr)|zrzut ekranu|снимок экрана|스크린샷|화면 캡처|スクリーンショット|截屏|截图|截圖`)
	// An iPhone numbers its screenshots as it does its photos, but saves them as PNG.
	iPhoneName = regexp.MustCompile(`(?i)^IMG_E?\d{4}\b`)

	// The short and the long edge of common phones, tablets and monitors.
	screenSizes = [][2]int{
		{640, 1136}, {750, 1334}, {828, 1792}, {1125, 2436}, {1170, 2532}, {1179, 2556}, {1206, 2622}, {1242, 2208}, {1242, 2688},
		{1284, 2778}, {1290, 2796}, {1320, 2868}, {720, 1600}, {1080, 2220}, {1080, 2280}, {1080, 2340}, {1080, 2400}, {1440, 2960},
		{1440, 3040}, {1440, 3088}, {1440, 3120}, {1440, 3200}, {1620, 2160}, {1640, 2360}, {1668, 2388}, {2048, 2732},
		{768, 1366}, {900, 1440}, {1080, 1920}, {1200, 1920}, {1440, 2560}, {1600, 2560}, {1800, 2880}, {1964, 3024}, {2160, 3840},
	}
)

// IsScreenshot reports whether a photo that names no camera is called a screenshot, or is a PNG as a screen gives it.
// The search index and the Clean up page store the answer, so a change here needs a new search.Version.
func (m *Medium) IsScreenshot() bool {
	if m.Kind != meta.Photo || m.Model != "" {
		return false
	}
	if screenshotName.MatchString(norm.NFC.String(m.Name)) {
		return true
	}
	edges := [2]int{min(m.Width, m.Height), max(m.Width, m.Height)}
	return strings.HasSuffix(m.MIME, "/png") && (iPhoneName.MatchString(m.Name) || slices.Contains(screenSizes, edges))
}
