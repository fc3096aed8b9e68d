package config

// Where the data folder has the rows and the files.
const (
	DatabaseFile = "albumen.db"
	FilesFolder  = "files"
)
