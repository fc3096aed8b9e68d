package confine

import (
	"debug/elf"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/landlock-lsm/go-landlock/landlock"
	access "github.com/landlock-lsm/go-landlock/landlock/syscall"
)

const (
	readFile   = access.AccessFSReadFile
	readFolder = readFile | access.AccessFSReadDir
	writeFile  = readFile | access.AccessFSWriteFile | access.AccessFSTruncate
	// Links are left out, so that whoever collects the output can't be led to another file.
	writeFolder = readFolder | writeFile | access.AccessFSMakeReg | access.AccessFSRemoveFile
	run         = readFile | access.AccessFSExecute
)

// systemFiles are what the loader and the decoders consult.
var systemFiles = []string{"/etc/ld.so.cache", "/dev/urandom", "/proc/cpuinfo", "/sys/devices/system/cpu/online"}

func hasLandlock() bool {
	_, err := access.LandlockGetABIVersion()
	return err == nil
}

func limitFiles(rights Rights) error {
	rules := []landlock.Rule{
		allow(readFolder, libraryFolders(rights.Program)...),
		allow(readFile, systemFiles...),
		allow(writeFile, os.DevNull),
		allow(readFile, rights.Input),
		allow(readFile, rights.Readable...),
		allow(readFolder, rights.Readable...),
		allow(writeFolder, rights.Folder),
		allow(run, rights.Program, loaderOf(rights.Program)),
	}
	// Where the kernel is new enough, this also bars TCP and signals, as seccomp does.
	return landlock.V6.BestEffort().Restrict(rules...)
}

// allow gives access to those of the paths that exist and are of its kind, files or folders.
func allow(rights landlock.AccessFSSet, paths ...string) landlock.Rule {
	forFolders := rights&access.AccessFSReadDir != 0
	return landlock.PathAccess(rights, slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.IsDir() != forFolders
	})...)
}

// libraryFolders are the places in which the loader looks.
func libraryFolders(program string) []string {
	folders := []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64", "/nix/store", "/gnu/store"}
	folders = append(folders, filepath.SplitList(os.Getenv("LD_LIBRARY_PATH"))...)
	lists, _ := filepath.Glob("/etc/ld.so.conf.d/*.conf")
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		folders = append(folders, strings.Split(string(text), "\n")...)
	}
	if installed, err := filepath.EvalSymlinks(program); err == nil {
		folders = append(folders, filepath.Join(installed, "../../lib")) // a program under /opt brings its own
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

// loaderOf returns the program that the kernel runs in order to start another, or "" if there is none.
func loaderOf(program string) string {
	file, err := elf.Open(program)
	if err != nil {
		return ""
	}
	defer file.Close()
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			path, _ := io.ReadAll(segment.Open())
			return strings.TrimRight(string(path), "\x00")
		}
	}
	return ""
}
