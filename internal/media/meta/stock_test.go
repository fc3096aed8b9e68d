package meta_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"albumen/internal/media/meta"
)

func TestWhatDevicesWriteIsNoCaption(t *testing.T) {
	for _, stock := range []string{
		"KODAK Digital Still Camera", "KODAK Action Cam", "EPSON DSC picture", "KONICA MINOLTA DIGITAL CAMERA", "Digital StillCamera",
		"SAMSUNG CAMERA PICTURES", "SAMSUNG CSC", "TOSHIBA Exif JPEG", "Exif_JPEG_420", "DCF 1.0", "MediaTek Camera Application",
		"Unheard Digital Camera", "KODAK DX4530 ZOOM DIGITAL CAMERA", "Digital image", "EPSON scanner image", "<KENOX S630 / Samsung S630>",
		"DCIM/100MEDIA/DJI_0001.JPG", "SANY0012", "IMG_1234.JPG", "cof", "oznorWO",
		"Created with GIMP", "Processed with VSCO with a6 preset",
		`{"sensor_type":"rear","mirror":false}`, "Maker:S,Date:2017-6-1,Ver:6,Lens:Kan03,Act:Lar02,E-Y", "LEAD Technologies Inc. V1.01",
		"MOULTRIE DIGITAL GAME CAMERA", "Unheard Action Cam", "SPYPOINT TRAIL CAMERA", "Sports DV", "SAMSUNG", "KODAK PIXPRO FZ43", "null",
		"mde_soft", "sdr_HDRB", "ptfbty", "P1010123", "IMG_20210605_143000", "CREATOR: gd-jpeg v1.0 (using IJG JPEG v62), quality = 90",
		// These take the make and the model.
		"ZENITH", "Zenith Sports Cam", "Zenith Galaxy Z9", "Galaxy Z9",
	} {
		require.True(t, meta.IsStock(stock, "Zenith Corp.", "Galaxy Z9"), stock)
	}
}

func TestWhatPeopleWriteIsKept(t *testing.T) {
	for _, caption := range []string{
		"My new Kodak camera", "GRANDPA'S CAMERA", "OLD CAMERA", "SMILE FOR THE CAMERA", "Our first digital camera",
		"Vintage digital camera", "Picture of Sam", "Kodak moment",
		"Olympus", "Zenith", "Galaxy", "Sharp", "Action", "Raw", "Smart", "Dav", "<3", "<b>Hi</b>", "ozone",
		"Kodak camera", "Action picture",
		"Picture 1974", "Camera obscura", "Cam", "Picture day", "Made with love", "Left to right: Ann, Bob, Cy, Di, Ed", "제주 바다", "A1",
		"OLYMPUS", "Trail", "Game night", "Nikon F3 Portra 400", "Zenith Z9 on the desk", "Shot on the beach",
		"Camera club", "mom", "digger",
	} {
		require.False(t, meta.IsStock(caption, "Zenith Corp.", "Galaxy Z9"), caption)
	}
}

func TestAnUnknownCamerasTextIsToldByItsPadding(t *testing.T) {
	copied := packet(`dc:description="Unheard Zoomer Pro"`, "")
	require.Empty(t, fromEXIF(tags{0x10F: "Acme", 0x10E: "Unheard Zoomer Pro             ", 0x2BC: copied}).Caption)
	require.Equal(t, "Unheard Zoomer Pro", fromEXIF(tags{0x10F: "Acme", 0x10E: "Unheard Zoomer Pro"}).Caption)
	require.Equal(t, "Anna at the lake", fromEXIF(tags{0x10F: "Acme", 0x10E: "Anna at the lake               "}).Caption)
}
