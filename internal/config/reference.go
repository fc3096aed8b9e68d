package config

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"reflect"
	"strings"
)

// sources declare the settings. The comment above a setting's field is also its entry in the reference.
//
//go:embed config.go provider.go cluster.go operators.go folders.go
var sources embed.FS

// Reference documents every setting, in Markdown. It fails if one has no comment.
func Reference() (string, error) {
	meanings, err := fieldComments()
	if err != nil {
		return "", fmt.Errorf("read the settings' comments: %w", err)
	}
	var page strings.Builder
	page.WriteString("# Settings\n\n" +
		"`storage-api` and `storage-batch` read these environment variables. For any of them, `NAME_FILE` may name a file that holds\n" +
		"the value instead, which suits secrets. `make generate` writes this page from `internal/config`.\n")
	if err := describe(&page, "General", reflect.TypeFor[Config](), meanings); err != nil {
		return "", err
	}
	return page.String(), nil
}

// describe writes a struct's own settings, then a section for each group in it.
func describe(page *strings.Builder, title string, settings reflect.Type, meanings map[string]string) error {
	fmt.Fprintf(page, "\n## %s\n\n| Variable | Default | Meaning |\n| --- | --- | --- |\n", title)
	var groups []reflect.StructField
	for field := range settings.Fields() {
		if !field.IsExported() {
			continue
		}
		name, _, _ := strings.Cut(field.Tag.Get("env"), ",")
		if field.Anonymous {
			groups = append(groups, field)
		}
		if name == "" {
			continue
		}
		meaning := meanings[field.Name]
		if meaning == "" {
			return fmt.Errorf("the setting %s needs a comment above its field, in one of the embedded sources", field.Name)
		}
		value := field.Tag.Get("envDefault")
		if value != "" {
			value = "`" + value + "`"
		}
		fmt.Fprintf(page, "| `%s%s` | %s | %s |\n", Prefix, name, value, meaning)
	}
	for _, group := range groups {
		if err := describe(page, group.Name, group.Type, meanings); err != nil {
			return err
		}
	}
	return nil
}

// fieldComments returns the comments in the sources by the name of their field, each as one line with no final full stop.
func fieldComments() (map[string]string, error) {
	names, err := fs.Glob(sources, "*.go")
	if err != nil {
		return nil, err
	}
	comments := map[string]string{}
	for _, name := range names {
		source, err := sources.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if field, ok := node.(*ast.Field); ok && field.Doc != nil && len(field.Names) > 0 {
				oneLine := strings.Join(strings.Fields(field.Doc.Text()), " ")
				comments[field.Names[0].Name] = strings.TrimSuffix(oneLine, ".")
			}
		}
	}
	return comments, nil
}
