package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"albumen/internal/kit/readonly"
	"albumen/internal/library"
	"albumen/internal/store/db"
)

// folders checks that this instance sees each connected folder. In a cluster any instance may be asked for a file in it.
func (e *exam) folders() {
	for _, root := range e.Roots() {
		e.check("The root "+root+" can be read", "Mount it, read-only if you like, or take it out of ALBUMEN_FOLDER_ROOTS.",
			inTime(func(context.Context) error { return e.holdsAny(root, nil) }))
	}
	database, err := e.openDatabase()
	if err != nil || database == nil {
		return // another check has said so
	}
	defer database.Close()
	if tables, _ := database.Tables(e.ctx); !slices.Contains(tables, "folders") {
		return
	}
	folders, err := library.Folders(database.Primary(e.ctx))
	if err != nil {
		e.check("The connected folders can be listed", "Check the database.", func(context.Context) error { return err })
	}
	for _, folder := range folders {
		if folder.State != library.Disconnected {
			e.check("The connected folder "+folder.Path+" is here",
				"Mount it at this path on every instance, let this user read it, and give all the same ALBUMEN_FOLDER_ROOTS.",
				inTime(func(ctx context.Context) error { return e.connectedFolder(database.Primary(ctx), folder) }))
		}
	}
}

func (e *exam) connectedFolder(conn db.Conn, folder library.Folder) error {
	some, err := library.SomeFiles(conn, folder.ID)
	if err != nil {
		return err
	}
	return e.holdsAny(folder.Path, some)
}

// holdsAny fails if a folder can't be listed, or has none of these files.
func (e *exam) holdsAny(path string, files []library.FolderFile) error {
	tree, err := e.Roots().Open(path)
	if err != nil {
		return err
	}
	defer tree.Close()
	if _, err := tree.Names("."); err != nil {
		return err
	}
	if len(files) == 0 || slices.ContainsFunc(files, func(file library.FolderFile) bool { return opens(tree, file) }) {
		return nil
	}
	return fmt.Errorf("none of %d files that it should have can be read, such as %s", len(files), readonly.Readable(files[0].Path()))
}

func opens(tree *readonly.Tree, known library.FolderFile) bool {
	file, stamp, err := tree.Open(known.Path())
	return err == nil && file.Close() == nil && stamp.Size == known.Size
}

// inTime gives up on a check that hangs, as any call does on a mount whose server has gone.
func inTime(try func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		outcome := make(chan error, 1)
		go func() { outcome <- try(ctx) }()
		select {
		case err := <-outcome:
			return err
		case <-ctx.Done():
			return errors.New("it doesn't answer")
		}
	}
}
