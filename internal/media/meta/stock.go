package meta

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// cameraWords, and the other deviceWords, mark a text as a device's, if all its other words are fillers, makers or names of models.
	cameraWords = strings.Fields(`camera cameras cam camcorder digicam digitalcamera stillcamera webcam dashcam actioncam sportscam trailcam
		dsc dcp csc dvc dvr dv`)
	deviceWords = append(strings.Fields(`dcf dcim exif jpeg jpg scanner image picture pictures ambarella novatek icatch generalplus
		sunplus spreadtrum`), cameraWords...)
	fillers = strings.Fields(`digital still action video photo zoom sports sport compact mobile phone back front rear wifi application
		multimedia sdk imaging optical electric corporation corp company co ltd inc trail game trophy scouting hunting dash car ip hd
		encoder library description title model sample`)
	makers = strings.Fields(`agfa agfaphoto aiptek benq bushnell canon casio concord digimax dji eastman epson fuji fujifilm garmin ge gedsc
		gopro hasselblad hitachi hp huawei insta360 jvc kenox kodak konica kyocera leica lg lumix medion mediatek minolta motorola mustek
		nikon nokia olympus om panasonic pentax polaroid praktica ricoh rollei samsung sanyo sharp sigma sjcam sony toshiba traveler vivitar
		vluu xiaomi yashica`)
	// ordinaryWords are makers that a caption in capitals may well be.
	ordinaryWords = strings.Fields("canon concord fuji ge hp lg olympus om sharp sigma traveler")
	// determiners begin what a person says of a camera.
	determiners = strings.Fields("a an the my our your his her their this that new old first last another broken")

	// modeCode is what some phones write in place of a caption: codes in lower case, alone or strung together.
	modeCode = regexp.MustCompile(`^_?(?:oz)?(?:cof|sdr|dav|[rf]?hdr(?:pl)?|md[en]|ptr|ptf|nor|rbt|bty|bt[fr]|fbt|mon|dig|edf|` +
		`qrf|rpt|sbt|smart(?:capture)?|raw|vivi|cuva|rbsh|frem|burst){1,2}(?:_?[A-Z]{1,4}|_[a-z]+)?$`)
	placeholders = []string{
		"default", "untitled", "my beautiful picture", "screenshot", "binary comment", "user comments", "applemark", "null", "(null)",
		"none", "unknown", "undefined", "n/a", "0", "ascii", "hdr", "photo", "digital photo", "description", "no description", "no title",
		"imagedescription", "exifimagetitle", "acd systems digital imaging", "picasa",
	}

	// machineText is what no person writes as a caption.
	machineText = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`(?i:dcim[\\/].*)`, // the file's place on the card
		`[\w-]*\d{4}[\w-]*(?i:\.(?:jpe?g|dng|heic|png|tiff?))`, // or its name
		`(?:IMG_|_MG_|_?DSC[_FN]?|SANY|PICT|CIMG|IMAG|IMGP|GOPR|DJI_|SAM_|DCP_?|P\d{3}|\d{3}_)\d{4,5}`,
		`(?:IMG|VID|PXL|MVIMG)[-_]\d{8}[-_]\w+`, `mmexport\d+`,
		`<[^<>]+>`,           // a model in brackets
		`\{\s*"\w+"\s*:.*\}`, // settings, as JSON or as a list
		`(?:\w+ ?[:=] ?[\w.+-]*[,;] ?\n?){4,}.*`, `(?:\w+[:=][\w.+-]*[,;]){3,}\S*`, `[a-z]+_\w+=\S+`,
		`\?{4,}`, // characters that a program lost
		// A program's signature.
		`(?i:(?:created|processed|edited|made|optimized|shot|taken|file written) (?:with|by|on) (?:the )?(?:gimp|vsco(?:cam)?|snapseed|` +
			`adobe photoshop|moldiv|google photos|jpegmini|picsart|hipstamatic|lumia|dxo|oneplus)\b.{0,30})`,
		`LEAD Technologies Inc\. V[\d.]+`, `Autosave-File vom .*`, `CREATOR: gd-jpeg .*`, `Intel\(R\) .*Library.*`, `Lav[cf][\d.]+`,
	}, "|") + `)$`)
)

// IsStock reports whether a text is one that a device or a program writes into every picture. The make and the model may be unknown.
func IsStock(text, maker, model string) bool {
	const longestName = 80
	if text == "" {
		return false
	}
	isKnown := modeCode.MatchString(text) || slices.Contains(placeholders, strings.ToLower(text))
	return isKnown || machineText.MatchString(text) || len(text) <= longestName && namesADevice(text, maker, model)
}

var (
	sentence  = regexp.MustCompile(`^[A-Z]?[a-z]+(?: [a-z]+)+\.?$`)
	plainWord = regexp.MustCompile(`\s\p{Ll}`)
)

var fixedField = regexp.MustCompile(`^[ -~]*[!-~] {4,}\x00*$`)

// isFixedField recognises the text of a camera that no list has. Firmware fills a field of fixed length up with spaces,
// where an editor writes just what was typed.
func isFixedField(field []byte) bool {
	return fixedField.Match(field) && !plainWord.Match(field)
}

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
	hasCapitals := !plainWord.MatchString(text)
	isCamera := func(word string) bool { return slices.Contains(cameraWords, word) }
	// Any maker may stand before a formula such as "Digital Camera" or "Action Cam", which people don't write with capitals.
	if len(words) > 2 && hasCapitals && slices.Contains(fillers, words[1]) && slices.ContainsFunc(words[2:], isCamera) {
		words = words[1:]
	}
	// A maker and a model, whatever its name. Those who use film name their camera too, but not in capitals, and not the scanner's maker.
	isMaker := slices.Contains(makers, words[0]) && !slices.Contains(ordinaryWords, words[0])
	isOwnMaker := slices.Contains(ofMaker, words[0])
	if hasCapitals && (isOwnMaker || isMaker && isShouted) && (len(words) == 1 && isShouted || slices.ContainsFunc(words[1:], isModel)) {
		return true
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
	return namesKind || namesModel && hasDigit || isOwnName || isShouted && isOwnMaker
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t\n_-.,/()", r) })
}

var serial = regexp.MustCompile(`^(?:[a-z]{1,5}\d+[a-z]{0,3}|\d{1,3}|\d+[a-z])$`)

// isSerial recognises the name of a model or a version, such as dx4530, but not a year.
func isSerial(word string) bool { return serial.MatchString(word) }

// isModel is isSerial for names that have a letter too.
func isModel(word string) bool { return isSerial(word) && strings.ContainsFunc(word, unicode.IsLetter) }
