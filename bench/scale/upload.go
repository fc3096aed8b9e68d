package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"albumen/bench/rig"
	"albumen/internal/cli/client"
	"albumen/internal/kit/id"
)

// uploadOverhead compares a whole upload with its PUT alone, which goes to the same store by the same kind of URL.
func uploadOverhead(ctx context.Context, b *bench) error {
	user, photos, err := b.userWithPhotos(ctx)
	if err != nil {
		return err
	}
	var whole, reserving, bare, completing rig.Timings
	for range 60 {
		data := append(unique(photos[0]), make([]byte, max(0, 8e6-len(photos[0])))...)
		file := client.FileOf("photo.jpg", data)
		var items []client.UploadItem
		err := whole.Time(func() (err error) {
			if err := reserving.Time(func() error { items, err = user.Reserve(ctx, "", file); return err }); err != nil {
				return err
			}
			if err := bare.Time(func() error { return user.PutPart(ctx, items[0].Parts[0], bytes.NewReader(data)) }); err != nil {
				return err
			}
			return completing.Time(func() error { items, err = user.Complete(ctx, items[0].UploadID); return err })
		})
		if err == nil {
			err = await(ctx, user, items[0].MediaID)
		}
		if err != nil {
			return err
		}
	}
	show("reserve + PUT + complete, 8 MB", &whole)
	show("the PUT alone", &bare)
	show("reserve", &reserving)
	show("complete", &completing)
	show("ratio of the medians", fmt.Sprintf("%.2f", whole.Millis(0.5)/bare.Millis(0.5)))
	return nil
}

// largeFile sends a video of 2 GB, breaks off in the middle of a part, and resumes.
func largeFile(ctx context.Context, b *bench) error {
	video, declared, err := makeVideo(ctx)
	if err != nil {
		return err
	}
	defer video.Close()
	user, err := b.SignUp(ctx)
	if err != nil {
		return err
	}
	time.Sleep(2 * time.Second) // until the server has returned the memory of the password's hash
	before, _ := b.Memory()
	var peak, peakWithChildren float64
	watching, stop := context.WithCancel(ctx)
	watched := make(chan struct{})
	go func() {
		for watching.Err() == nil {
			own, all := b.Memory()
			peak, peakWithChildren = max(peak, own), max(peakWithChildren, all)
			time.Sleep(20 * time.Millisecond)
		}
		close(watched)
	}()
	began := time.Now()
	mediaID, err := sendInterrupted(ctx, user, declared, video)
	sent := time.Since(began)
	if err == nil {
		err = await(ctx, user, mediaID)
	}
	stop()
	<-watched
	show(fmt.Sprintf("%.2f GB sent in, and ready after", float64(declared.Size)/1e9),
		fmt.Sprint(sent.Round(time.Millisecond), ", ", time.Since(began).Round(time.Millisecond)))
	show("the server's memory before, and at its peak", fmt.Sprintf("%.0f MB, %.0f MB: +%.0f MB", before, peak, peak-before))
	show("the peak with the poster's decoder", fmt.Sprintf("%.0f MB", peakWithChildren))
	return errors.Join(err, user.Do(ctx, "POST", "/me/delete", map[string]string{"password": rig.Password}, nil))
}

func sendInterrupted(ctx context.Context, user *client.Client, declared client.File, video *os.File) (string, error) {
	items, err := user.Reserve(ctx, "", declared)
	if err != nil {
		return "", err
	}
	parts := items[0].Parts
	sendAll := func(parts []client.Part) (err error) {
		for _, part := range parts {
			err = errors.Join(err, user.PutPart(ctx, part, video))
		}
		return err
	}
	if err := errors.Join(items[0].Err(), sendAll(parts[:len(parts)/2])); err != nil {
		return "", err
	}
	broken := parts[len(parts)/2]
	if user.PutPartFrom(ctx, broken, io.NewSectionReader(video, broken.Offset, broken.Size/2)) == nil {
		return "", errors.New("half a part was accepted")
	}
	missing, err := user.MissingParts(ctx, items[0].UploadID)
	if err != nil {
		return "", err
	}
	show("parts in all, and missing at the break", fmt.Sprint(len(parts), ", ", len(missing)))
	if err := sendAll(missing); err != nil {
		return "", err
	}
	items, err = user.Complete(ctx, items[0].UploadID)
	if err != nil {
		return "", err
	}
	return items[0].MediaID, items[0].Err()
}

// makeVideo repeats one second of noisy H.264, without encoding it again.
func makeVideo(ctx context.Context) (*os.File, client.File, error) {
	folder := filepath.Join(os.TempDir(), "albumen-bench-"+id.New())
	defer os.RemoveAll(folder) // the open file outlives its name
	second, whole := filepath.Join(folder, "second.mp4"), filepath.Join(folder, "whole.mp4")
	err := errors.Join(os.Mkdir(folder, 0o700),
		exec.CommandContext(ctx, "ffmpeg", "-f", "lavfi", "-i", "testsrc2=s=1920x1080:d=1,noise=alls=20:allf=t", "-pix_fmt", "yuv420p",
			"-c:v", "libx264", "-preset", "ultrafast", "-b:v", "12M", second).Run(),
		exec.CommandContext(ctx, "ffmpeg", "-stream_loop", "-1", "-i", second,
			"-c", "copy", "-fs", "2000000000", "-movflags", "+faststart", whole).Run())
	if err != nil {
		return nil, client.File{}, fmt.Errorf("make the video: %w", err)
	}
	video, err := os.Open(whole)
	if err != nil {
		return nil, client.File{}, err
	}
	hash := sha256.New()
	size, err := io.Copy(hash, video)
	return video, client.File{Name: "film.mp4", Size: size, SHA256: hex.EncodeToString(hash.Sum(nil))}, err
}
