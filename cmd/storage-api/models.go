package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"albumen/internal/config"
	"albumen/internal/kit/owner"
	"albumen/internal/media/models"
	"albumen/internal/media/models/install"
	"albumen/internal/media/recognition/catalogue"
	"albumen/internal/media/sandbox"
)

func init() {
	var from string
	var runtimeOnly bool
	installCommand := &cobra.Command{
		Use:   "install",
		Short: "Download and prepare the models that find people, things and text",
		Long: "Download and prepare the models that are missing from ALBUMEN_MODELS_DIR. Running servers then use them.\n" +
			"It goes on where it was interrupted, and takes Hugging Face's files from HF_ENDPOINT if that is set.\n" +
			"A model whose hub can't be reached is named. That is a failure only if no model at all is installed.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			settings, err := config.Load(os.Environ())
			if err != nil {
				return err
			}
			wanted := catalogue.All
			if runtimeOnly {
				wanted = nil
			}
			return installModels(command.Context(), settings, wanted, from, command.OutOrStdout())
		},
	}
	installCommand.Flags().StringVar(&from, "from", "", "take the published files that this `folder` has, and download only the rest")
	installCommand.Flags().BoolVar(&runtimeOnly, "runtime-only", false, "install only ONNX Runtime, as for a package")

	modelsCommand := &cobra.Command{
		Use:   "models",
		Short: "List the models of recognition and their files, and say which are installed",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			settings, err := config.Load(os.Environ())
			if err == nil {
				listModels(settings, command.OutOrStdout())
			}
			return err
		},
	}
	modelsCommand.AddCommand(installCommand)
	root.AddCommand(modelsCommand)
}

func describe(model *models.Model) string {
	if model == models.Runtime {
		return model.Title
	}
	return fmt.Sprintf("%s, for %s", model.Title, model.Task)
}

func listModels(settings config.Config, out io.Writer) {
	missing := install.Missing(models.Folder(settings.ModelsDir), catalogue.All)
	for _, model := range models.WithRuntime(catalogue.All) {
		state := "installed"
		if slices.Contains(missing, model) {
			state = "not installed"
		}
		fmt.Fprintf(out, "%s (%s, %s): %s\n", describe(model), model.Licence, humanize.Bytes(uint64(model.Size())), state)
		for _, file := range model.Files {
			fmt.Fprintf(out, "  %s\n", file.URL)
		}
	}
}

func installModels(ctx context.Context, settings config.Config, wanted []*models.Model, from string, out io.Writer) error {
	if from != "" {
		if _, err := os.ReadDir(from); err != nil {
			return fmt.Errorf("--from must name a folder: %w", err)
		}
	}
	if filepath.Dir(settings.ModelsDir) == filepath.Clean(settings.DataDir) {
		if err := os.MkdirAll(settings.DataDir, 0o700); err != nil { // it will hold secrets, unlike the models' folder
			return fmt.Errorf("make the data folder: %w", err)
		}
	}
	pool := sandbox.NewPool(sandbox.Options{})
	defer pool.Close()
	recogniser := pool.Recogniser(settings.ModelsDir)
	installer := install.Installer{
		Folder: recogniser.Folder(), From: from, Mirror: settings.HubMirror, Prepare: recogniser.Prepare,
		Report: narrator(models.WithRuntime(wanted), out),
	}
	for _, model := range install.Missing(installer.Folder, wanted) {
		fmt.Fprintf(out, "To install: %s (%s, %s)\n", describe(model), model.Licence, humanize.Bytes(uint64(model.Size())))
	}
	failures, err := installer.Install(ctx, wanted)
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		err = errors.New("interrupted; run it again to go on")
	}
	if err := errors.Join(err, handOver(settings.ModelsDir)); err != nil {
		return err
	}
	return summarise(wanted, failures, out)
}

// narrator prints a line for each step, and for each twentieth of a large download.
func narrator(list []*models.Model, out io.Writer) func(install.Progress) {
	said := ""
	return func(progress install.Progress) {
		line := "Waiting for another installation to end"
		at := slices.IndexFunc(list, func(m *models.Model) bool { return m.ID == progress.Model })
		switch {
		case progress.Step == "":
			return
		case progress.Step == install.Downloading:
			line = fmt.Sprintf("%s: downloading, %d%%", list[at].Title, progress.Downloaded*20/list[at].Size()*5)
		case progress.Step != install.Waiting:
			line = fmt.Sprintf("%s: %s", list[at].Title, progress.Step)
		}
		if line != said {
			fmt.Fprintln(out, line)
		}
		said = line
	}
}

// summarise says what became of each model. Some hubs are closed to some networks, which is no reason to stop a deployment.
func summarise(wanted []*models.Model, failures map[string]install.Failure, out io.Writer) error {
	if failure, failed := failures[models.Runtime.ID]; failed {
		return fmt.Errorf("no model can run without ONNX Runtime: %s", failure.Detail)
	}
	onlyUnreachable := true
	for _, model := range wanted {
		failure, failed := failures[model.ID]
		if !failed {
			fmt.Fprintf(out, "Installed: %s\n", describe(model))
			continue
		}
		fmt.Fprintf(out, "NOT installed: %s\n  %s\n", describe(model), failure.Detail)
		onlyUnreachable = onlyUnreachable && failure.Cause == install.Unreachable
	}
	if len(failures) == 0 {
		return nil
	}
	fmt.Fprintln(out, "Run this again, or get the files that `storage-api models` lists and name their folder with --from.")
	if onlyUnreachable && len(failures) < len(wanted) {
		return nil
	}
	return fmt.Errorf("%d of %d models could not be installed", len(failures), len(wanted))
}

// handOver gives what root has installed to the server's user, whose admin page may install the next models.
func handOver(folder string) error {
	user := owner.Of(folder, filepath.Dir(folder))
	if user == (owner.Owner{}) {
		return nil
	}
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error { return errors.Join(err, user.Give(path)) })
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("hand the models over to the server's user: %w", err)
	}
	return nil
}
