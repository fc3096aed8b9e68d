package main

import (
	"os"

	"golang.org/x/sys/unix"
)

func syncFileSystem() error {
	folder, err := os.Open(".")
	if err != nil {
		return err
	}
	defer folder.Close()
	return unix.Syncfs(int(folder.Fd()))
}
