package main

import (
	"errors"
	"fmt"

	"github.com/joho/godotenv"
	"github.com/spf13/cobra"

	"albumen/internal/app"
	"albumen/internal/config"
	"albumen/internal/ops/backup"
)

func init() {
	var options backup.Options
	var to string
	var filesOnly bool
	command := &cobra.Command{
		Use:   "move --to FILE",
		Short: "Copy the whole installation to other back ends",
		Long: "Copy the installation that the ALBUMEN_* variables describe into the one that a file of NAME=value lines describes:\n" +
			"from embedded to cluster, or back. Stop the servers first. Every original and row is checked, and the source keeps\n" +
			"all that it has. After an interruption, run it again.",
		Example: "  storage-batch move --to cluster.env --files-only   # while serving\n" +
			"  storage-batch move --to cluster.env --quick        # once stopped",
		Args: cobra.NoArgs,
		RunE: app.RunOnExisting(func(command *cobra.Command, a *app.App, _ []string) error {
			settings, err := readSettings(to)
			if err != nil {
				return fmt.Errorf("%s: %w", to, err)
			}
			target, err := app.Open(command.Context(), settings, a.Log)
			if err != nil {
				return fmt.Errorf("%s: %w", to, err)
			}
			defer target.Close()
			move, done, next := a.Installation().MoveTo, "Moved", "Start the server with the settings in "+to+"."
			if filesOnly {
				move = a.Installation().CopyFilesTo
				done = "Copied the files"
				next = "Stop the server, and run the move without --files-only."
			}
			result, err := move(command.Context(), target.Installation(), options)
			if err != nil {
				return err
			}
			return errors.Join(report(command, result, append(describeCopy(done, result), next)...), losses(result))
		}),
	}
	command.Flags().StringVar(&to, "to", "", "the `file` with the target's settings; it inherits none")
	command.Flags().BoolVar(&filesOnly, "files-only", false, "copy the files ahead, which may be done while serving")
	cobra.CheckErr(command.MarkFlagRequired("to"))
	addInstallFlags(command, &options)
	addReporting(root, command)
}

func readSettings(path string) (config.Config, error) {
	variables, err := godotenv.Read(path)
	if err != nil && variables != nil {
		err = errors.New("it must have lines of NAME=value") // the parser's own error quotes the file, passwords and all
	}
	if err != nil {
		return config.Config{}, err
	}
	if variables["ALBUMEN_DATA_DIR"] == "" && variables["ALBUMEN_S3_BUCKET"]+variables["ALBUMEN_S3_BUCKET_FILE"] == "" {
		return config.Config{}, errors.New("it must say where the files go, with ALBUMEN_DATA_DIR or ALBUMEN_S3_BUCKET")
	}
	var environment []string
	for name, value := range variables {
		environment = append(environment, name+"="+value)
	}
	return config.Load(environment)
}
