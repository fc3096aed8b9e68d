package library

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDatesInNames(t *testing.T) {
	for name, want := range map[string]string{
		"IMG_20240414_022031.jpg":                                                  "2024-04-14T02:20:31",
		"PXL_20231006_063536303.MP.jpg":                                            "2023-10-06T06:35:36.303",
		"20240414022031.mp4":                                                       "2024-04-14T02:20:31",
		"VID-20240414-WA0001.mp4":                                                  "2024-04-14T00:00:00",
		"2024-04-14 02.20.31.jpg":                                                  "2024-04-14T02:20:31",
		"Screenshot_2024-04-14-02-20-31-123_com.example.png":                       "2024-04-14T02:20:31.123",
		"Screenshot 2024-04-14 at 2.20.31\u202fPM.png":                             "2024-04-14T14:20:31",
		"Screen Shot 2024-04-14 at 12.20.31 AM.png":                                "2024-04-14T00:20:31",
		"스크린샷 2024-04-14 오후 2.20.31.png":                                           "2024-04-14T14:20:31",
		"\u110b\u1169\u1112\u116e 2024-04-14 \u110b\u1169\u1112\u116e 2.20.31.png": "2024-04-14T14:20:31",
		"Bildschirmfoto 2024-04-14 um 14.20.31.png":                                "2024-04-14T14:20:31",
		"WhatsApp Image 2024-04-14 at 14.20.31 (2).jpeg":                           "2024-04-14T14:20:31",
		"KakaoTalk_20240414_142031123_01.jpg":                                      "2024-04-14T14:20:31.123",
		"signal-2024-04-14-142031.jpg":                                             "2024-04-14T14:20:31",
		"1962-07-01 wedding.tif":                                                   "1962-07-01T00:00:00",
		"2024-04-14 999999.jpg":                                                    "2024-04-14T00:00:00",
		"FB_IMG_1713061231000.jpg":                                                 "2024-04-14T02:20:31Z",
		"IMG_1234.jpg":                                                             "",
		"DSC20241399.jpg":                                                          "",
		"19700101_000012.jpg":                                                      "",
		"20991231.jpg":                                                             "",
		"120240414.jpg":                                                            "",
		"2024-0414.jpg":                                                            "",
		"20140414-8d2f-4c1a-9b7e-0123456789ab.jpg":                                 "",
		"ab20140414cdef0123456789abcdef01.jpg":                                     "",
		"20140414_10153209876543210_1234567890123456789_n.jpg":                     "",
	} {
		got := ""
		if moment, ok := dateOfName(name); ok {
			got = moment.Clock.Format(LocalLayout + ".999")
			if moment.OnlyUTC {
				got += "Z"
			}
		}
		require.Equal(t, want, got, name)
	}
}

func TestYearsAndMonthsInNames(t *testing.T) {
	for name, want := range map[string]string{
		"1985-07 Rome.jpg": "1985-07", "1985_07.jpg": "1985-07", "Rome, July 1985.jpg": "1985-07", "1985년 7월 로마.jpg": "1985-07",
		"1974 Wedding.jpg": "1974", "Christmas 1974 012.tif": "1974", "Grandma_1974.jpg": "1974", "1974-wedding.jpg": "1974",
		"IMG-20240414-WA0001.jpg": "2024-04-14",
		"Urlaub Juli 1985.jpg":    "1985-07", "Sept 1985 Rome.jpg": "1985-09", "07-1985 Rome.jpg": "1985-07", "July1985.jpg": "1985-07",
		"25.12.1985 Oma.jpg": "1985-12-25", "04.07.1985.jpg": "1985-07-04", "12-25-1985.jpg": "1985-12-25", "04-07-1985 Picnic.jpg": "1985",
		"14 July 1985.jpg": "1985-07-14", "July 4th, 1985.jpg": "1985-07-04", "1985-7-4 Picnic.jpg": "1985-07-04",
		"1974-06-00 Wedding.jpg": "1974-06", "1974-xx-xx Wedding.jpg": "1974", "1895 Grandfather.jpg": "1895", "Summer1985.jpg": "1985",
		"Wedding_1974_001.jpg": "1974", "1985년 7월 14일.jpg": "1985-07-14", "25_12_1985.jpg": "1985-12-25",
	} {
		moment, ok := dateOfName(name)
		require.True(t, ok, name)
		require.Equal(t, want, formatLocal(moment), name)
	}
	for _, name := range []string{
		"IMG_1974.jpg", "IMG_1974-02.jpg", "IMG_2010 copy.jpg", "IMG_E1974.jpg", "DSC01974.jpg", "_DSC1974.jpg", "_MG_1974.jpg",
		"100_1974.jpg", "scan1974.jpg", "scan_1974.jpg", "Scan 1974.jpg", "Picture 1974.jpg",
		"Wedding-1974.jpg", "Wedding (1974).jpg", "1974.jpg", "1974 (2).jpg",
		"1974_001.jpg", "1920x1080.png", "desk 1920 x 1080.png", "desk_1920_1080.png", "sunset_1920.jpg", "sky 2000px.jpg", "3000x2000.jpg",
		"Us 1974-1980.jpg", "Class of 1974-75.jpg", "Plans for 2099.jpg", "Canon 2000D.jpg", "DSCF_1974.jpg",
		"Wedding_1895.jpg", "1895.jpg", "tile_1_2_1920.jpg",
		"1-2-1234.jpg", "IMG_1234_1_2.jpg", "31.02.1985.jpg", "Beach1985.jpg", "DSC_2001-1-2.jpg",
	} {
		_, ok := dateOfName(name)
		require.False(t, ok, name)
	}
}

func TestDatesOfFolders(t *testing.T) {
	for path, want := range map[string]string{
		"1974 Wedding": "1974", "Photos/1974/raw": "1974", "Wedding (1974)": "1974", "Takeout/Photos from 2016": "2016",
		"1999/1985-07 Rome": "1985-07", "1985/07": "1985-07", "1985/07 July": "1985-07", "1985/July": "1985-07", "1985/01 Church": "1985",
		"1985/13": "1985", "1985/07/14": "1985-07-14", "1985-07-14 Rome": "1985-07-14", "1974/Backup 2021": "1974",
		"1985/7": "1985-07", "1985/Juli": "1985-07", "1985/7월": "1985-07", "1985/07-14 Rome": "1985-07-14", "198507 Rome": "1985-07",
		"Xmas1974": "1974", "Oma 25.12.1985": "1985-12-25",
		"": "", "DCIM/100CANON": "", "Backup 2021-03-04": "", "Wallpapers/1920x1080": "", "1970-1979": "", "1970s": "", "07/14": "",
	} {
		require.Equal(t, want, DateOfFolder(path), path)
	}
}
