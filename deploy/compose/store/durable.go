package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/versity/versitygw/backend/meta"
	"github.com/versity/versitygw/backend/posix"
	"github.com/versity/versitygw/s3response"
)

// durable is the gateway's folder of objects, in which every write that Albumen uses is on the disk before it is answered.
//
// The gateway writes a file that has no name, gives it attributes and then links it into its folder. We sync it before the link,
// so that no name ever leads to missing bytes, and again with its folders afterwards, so that the name stays.
type durable struct {
	*posix.Posix

	mu       sync.Mutex
	unsynced map[string]int // by path: the writes that are under way, or whose sync failed
}

// open makes the folder the working directory, as the gateway does: an object's path is its bucket and key.
func open(folder string) (*durable, error) {
	if err := (meta.XattrMeta{}).Test(folder); err != nil {
		return nil, err
	}
	objects, err := posix.New(folder, syncedAttributes{}, posix.PosixOpts{})
	if err != nil {
		return nil, err
	}
	// A process that was killed may have left writes in memory.
	if err := syncFileSystem(); err != nil {
		return nil, fmt.Errorf("sync what an earlier run wrote: %w", err)
	}
	return &durable{Posix: objects, unsynced: map[string]int{}}, nil
}

// syncedAttributes syncs a file when its attributes are set. That is the only hook between a new file's last byte and its link.
type syncedAttributes struct{ meta.XattrMeta }

func (a syncedAttributes) StoreAttribute(file *os.File, bucket, object, name string, value []byte) error {
	if err := a.XattrMeta.StoreAttribute(file, bucket, object, name, value); err != nil {
		return err
	}
	// An object can't be read without the first, and a part can't be joined without both.
	if file != nil && (name == "etag" || name == "part-crc64nvme") {
		return file.Sync()
	}
	return nil
}

func (d *durable) CreateBucket(ctx context.Context, input *s3.CreateBucketInput, acl []byte) error {
	if err := d.Posix.CreateBucket(ctx, input, acl); err != nil {
		return err
	}
	return syncWithFolders(*input.Bucket, ".")
}

func (d *durable) PutObject(ctx context.Context, input s3response.PutObjectInput) (output s3response.PutObjectOutput, err error) {
	err = d.write(filepath.Join(*input.Bucket, *input.Key), func() error {
		output, err = d.Posix.PutObject(ctx, input)
		return err
	})
	return output, err
}

func (d *durable) UploadPart(ctx context.Context, input *s3.UploadPartInput) (*s3.UploadPartOutput, error) {
	output, err := d.Posix.UploadPart(ctx, input)
	if err != nil {
		return nil, err
	}
	uploads := fmt.Sprintf("%x", sha256.Sum256([]byte(*input.Key)))
	part := filepath.Join(*input.Bucket, posix.MetaTmpMultipartDir, uploads, *input.UploadId, fmt.Sprint(*input.PartNumber))
	return output, syncWithFolders(part)
}

func (d *durable) CompleteMultipartUpload(
	ctx context.Context, input *s3.CompleteMultipartUploadInput,
) (result s3response.CompleteMultipartUploadResult, version string, err error) {
	err = d.write(filepath.Join(*input.Bucket, *input.Key), func() error {
		result, version, err = d.Posix.CompleteMultipartUpload(ctx, input)
		return err
	})
	return result, version, err
}

// HeadObject is how Albumen learns that an upload has arrived. It may ask before the upload itself has been answered.
func (d *durable) HeadObject(ctx context.Context, input *s3.HeadObjectInput) (*s3.HeadObjectOutput, error) {
	output, err := d.Posix.HeadObject(ctx, input)
	if err != nil {
		return output, err
	}
	path := filepath.Join(*input.Bucket, *input.Key)
	if d.countUnsynced(path, 0) == 0 {
		return output, nil
	}
	return output, syncWithFolders(path)
}

func (d *durable) DeleteObjects(ctx context.Context, input *s3.DeleteObjectsInput) (s3response.DeleteResult, error) {
	result, err := d.Posix.DeleteObjects(ctx, input)
	if err != nil {
		return result, err
	}
	var paths []string
	for _, object := range result.Deleted {
		paths = append(paths, filepath.Join(*input.Bucket, *object.Key))
	}
	return result, syncWithFolders(paths...)
}

// write has the gateway write an object, and syncs it.
func (d *durable) write(path string, writeObject func() error) error {
	d.countUnsynced(path, +1)
	if err := writeObject(); err != nil {
		d.countUnsynced(path, -1)
		return err
	}
	if err := syncWithFolders(path); err != nil {
		return err
	}
	d.countUnsynced(path, -1)
	return nil
}

func (d *durable) countUnsynced(path string, change int) int {
	d.mu.Lock()
	defer d.mu.Unlock()
	count := d.unsynced[path] + change
	d.unsynced[path] = count
	if count == 0 {
		delete(d.unsynced, path)
	}
	return count
}
