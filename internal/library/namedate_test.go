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
