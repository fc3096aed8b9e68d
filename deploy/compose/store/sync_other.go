//go:build !linux

package main

import "syscall"

func syncFileSystem() error { return syscall.Sync() }
