package meta

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// deviceWords mark a text as a device's, if all its other words are fillers, makers or names of models.
	deviceWords = strings.Fields(`camera cameras cam camcorder digicam digitalcamera stillcamera webcam dashcam dsc csc dvc dcf dcim
		exif jpeg jpg scanner image picture pictures`)
	fillers = strings.Fields(`digital still action video photo zoom sports compact mobile phone back front rear wifi application
		multimedia sdk imaging optical electric corporation corp company co ltd inc`)
	makers = strings.Fields(`agfa agfaphoto aiptek benq canon casio concord dji epson fuji fujifilm ge gedsc gopro hitachi hp jvc kodak
		konica kyocera leica lg medion mediatek minolta mustek nikon olympus om panasonic pentax polaroid praktica ricoh rollei samsung
		sanyo sharp sony toshiba traveler vivitar yashica`)
	// determiners begin what a person says of a camera.
	determiners = strings.Fields("a an the my our your his her their this that new old first last another broken")

	// modeCodes are what some phones write in place of a caption, always in lower case.
	modeCodes = strings.Fields(`cof sdr dav hdr mde ptr nor rbt rhdr bty btf fbt mon dig edf qrf rpt sbt smart raw vivi _cuva
		hdrpl rbsh btr btrhdr btfhdr btymde btfmdn smartcapture`)
	placeholders = []string{
		"default", "untitled", "my beautiful picture", "screenshot", "binary comment", "user comments", "applemark",
	}

	// machineText is what no person writes as a caption.
	machineText = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(?i:dcim[\\/].*)`, // the file's place on the card
		`(?:[A-Z_]{3,5}|P\d{3})_?\d{4,5}(?i:\.(?:jpe?g|dng|heic))`, `(?:IMG_|_?DSC[_FN]?|SANY|PICT|CIMG|GOPR|DJI_)\d{4,5}`, // or its name
		`<[^<>]+>`,           // a model in brackets
		`\{\s*"\w+"\s*:.*\}`, // settings, as JSON or as a list
		`(?:\w+ ?[:=] ?[\w.+-]*[,;] ?\n?){4,}.*`,
		`oz(?:nor|edf|hdr|dav|sdr|bty|mde)[A-Z]{0,3}`, // more codes of modes
		`(?i:(?:created|processed|edited|made|file written) (?:with|by) (?:the )?(?:gimp|vsco(?:cam)?|snapseed|adobe photoshop)\b.{0,30})`,
		`LEAD Technologies Inc\. V[\d.]+`, `Autosave-File vom .*`,
	}, "|") + `)$`)
)

// IsStock reports whether a text is one that a device or a program writes into every picture. The make and the model may be unknown.
func IsStock(text, maker, model string) bool {
	const longestName = 80
	if text == "" {
		return false
	}
	isKnown := slices.Contains(modeCodes, text) || slices.Contains(placeholders, strings.ToLower(text))
	return isKnown || machineText.MatchString(text) || len(text) <= longestName && namesADevice(text, maker, model)
}

var sentence = regexp.MustCompile(`^[A-Z]?[a-z]+(?: [a-z]+)+\.?$`)

// namesADevice reports whether a text says nothing but what took the picture. One word of a person's own is enough to keep it.
func namesADevice(text, maker, model string) bool {
	words, ofMaker, ofModel := wordsOf(text), wordsOf(maker), wordsOf(model)
	isShouted := text == strings.ToUpper(text)
	if strings.ContainsAny(text, "'’!?") || len(words) == 0 || slices.Contains(determiners, words[0]) {
		return false
	}
	// People write "Kodak camera" or "Action picture", where a device has more capitals. Cam is a name.
	if sentence.MatchString(text) && !slices.Contains(words, "digital") || text == "Cam" {
		return false
	}
	// Any maker may stand before the usual formula, which people don't write with capitals.
	if len(words) > 2 && words[1] == "digital" && !strings.Contains(text, " digital") && slices.Contains(words[2:], "camera") {
		words = words[1:]
	}
	namesKind, namesModel := false, false
	for _, word := range words {
		switch {
		case slices.Contains(deviceWords, word):
			namesKind = true
		case slices.Contains(ofModel, word) && !slices.Contains(ofMaker, word):
			namesModel = true
		case slices.Contains(ofMaker, word), slices.Contains(makers, word), slices.Contains(fillers, word), isSerial(word):
		default:
			return false
		}
	}
	// Part of a model's name may be an ordinary word, as in "Galaxy", and so may a maker, as in "Olympus".
	hasDigit := strings.ContainsFunc(text, unicode.IsDigit)
	isOwnName := strings.EqualFold(text, model) || strings.EqualFold(text, maker+" "+model)
	return namesKind || namesModel && hasDigit || isOwnName || isShouted && slices.Contains(ofMaker, words[0])
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\n_-.,/()", r) })
}

var serial = regexp.MustCompile(`^(?:[a-z]{1,5}\d+[a-z]{0,3}|\d{1,3}|\d+[a-z])$`)

// isSerial recognises the name of a model or a version, such as dx4530, but not a year.
func isSerial(word string) bool { return serial.MatchString(word) }
