//go:build ruleguard

package main

// The linter compiles scripts/lint_rules.go with this module's dependencies, so the module must require the rules' language.
import _ "github.com/quasilyte/go-ruleguard/dsl"
