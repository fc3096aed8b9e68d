package xmp_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/xmp"
)

const opening = `<rdf:RDF xmlns:rdf="` + xmp.RDF + `"><rdf:Description xmlns:dc="` + xmp.DC + `">`

func TestTheDefaultLanguageComesFirst(t *testing.T) {
	p := xmp.ReadPacket([]byte(opening + `<dc:title><rdf:Alt><rdf:li xml:lang="de">Meer</rdf:li>
		<rdf:li xml:lang="x-default">Sea <![CDATA[& sky]]></rdf:li></rdf:Alt></dc:title></rdf:Description></rdf:RDF>`))
	require.Equal(t, "Sea & sky", p.First(xmp.DC+"title"))
	require.Equal(t, []string{"Meer", "Sea & sky"}, p.All(xmp.DC+"title"))
}

func TestAPacketForgivesWhatASidecarDoesNot(t *testing.T) {
	const title = opening + `<dc:title>Sea</dc:title>`
	for name, damaged := range map[string]string{
		"cut short":       title + `<dc:rights>`,
		"tags that cross": title + `<dc:rights></rdf:Description></rdf:RDF>`,
		"nested too deep": title + strings.Repeat("<a>", 100) + strings.Repeat("</a>", 100) + `</rdf:Description></rdf:RDF>`,
	} {
		require.Equal(t, "Sea", xmp.ReadPacket([]byte(damaged)).First(xmp.DC+"title"), name)
		_, err := xmp.ReadSidecar(strings.NewReader(damaged))
		require.Error(t, err, name)
	}
}

func TestStructuresAreReadHoweverTheyAreWritten(t *testing.T) {
	p := xmp.ReadPacket([]byte(opening + `<dc:list><rdf:Bag>
		<rdf:li dc:name="a"/>
		<rdf:li rdf:parseType="Resource"><dc:name>b</dc:name><dc:area dc:x="1"/></rdf:li>
		<rdf:li><rdf:Description dc:name="c"><dc:area><rdf:Description><dc:x>2</dc:x></rdf:Description></dc:area></rdf:Description></rdf:li>
		</rdf:Bag></dc:list></rdf:Description></rdf:RDF>`))
	var read []string
	for _, item := range p.Nested(xmp.DC + "list") {
		read = append(read, item.First(xmp.DC+"name"))
		for _, area := range item.Nested(xmp.DC + "area") {
			read = append(read, area.First(xmp.DC+"x"))
		}
	}
	require.Equal(t, []string{"a", "b", "1", "c", "2"}, read)
	require.Empty(t, p.First(xmp.DC+"name"))
}
