package share

import (
	"bytes"
	"context"
	"image/jpeg"
	"sync"

	"github.com/disintegration/imaging"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"albumen/internal/kit/fault"
	"albumen/internal/library"
	"albumen/internal/store/blob"
)

// The size of a cover card, which is the one that messengers crop least.
const (
	CardWidth  = 1200
	CardHeight = 630
)

const cardsKept = 16

// cards makes one card at a time and keeps the last few: a link pasted into a large chat is fetched by many at once.
type cards struct {
	store  blob.Store
	mu     sync.Mutex
	recent *simplelru.LRU[blob.Download, []byte]
}

func newCards(store blob.Store) *cards {
	recent, _ := simplelru.NewLRU[blob.Download, []byte](cardsKept, nil) // fails only for a size below 1
	return &cards{store: store, recent: recent}
}

// Card is the JPEG that a messenger shows for a link.
func (s *Shares) Card(ctx context.Context, v Visit) (_ []byte, err error) {
	defer fault.While(&err, "making the card of link %s", v.ID)
	album, err := s.Album(ctx, v)
	if err != nil {
		return nil, err
	}
	if album.Cover == nil || album.Cover.State != library.Ready {
		return nil, fault.Missing("cover")
	}
	return s.cards.of(ctx, blob.Download{Key: album.Cover.Keys().Preview(), Version: album.Cover.Version})
}

func (c *cards) of(ctx context.Context, preview blob.Download) ([]byte, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if card, ok := c.recent.Get(preview); ok {
		return card, nil
	}
	object, err := c.store.Open(ctx, preview.Key)
	if err != nil {
		return nil, err
	}
	defer object.Close()
	picture, err := jpeg.Decode(object)
	if err != nil {
		return nil, err
	}
	var card bytes.Buffer
	// Not imaging.Fill: it enlarges a thin picture before cropping it, which can take gigabytes.
	size := picture.Bounds().Size()
	cropped := imaging.CropCenter(picture, max(1, size.Y*CardWidth/CardHeight), max(1, size.X*CardHeight/CardWidth))
	filled := imaging.Resize(cropped, CardWidth, CardHeight, imaging.CatmullRom)
	if err := imaging.Encode(&card, filled, imaging.JPEG, imaging.JPEGQuality(80)); err != nil {
		return nil, err
	}
	c.recent.Add(preview, card.Bytes())
	return card.Bytes(), nil
}
