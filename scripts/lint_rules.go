//go:build ruleguard

// Package gorules holds the project's own lint rules. golangci-lint runs them through gocritic; see .golangci.yml.
package gorules

import "github.com/quasilyte/go-ruleguard/dsl"

// assignmentInHeader refuses an if or a switch whose header changes an outer variable, which is easy to miss there.
// Other statements in a header, such as calls and x++, are refused by gocritic's initClause.
func assignmentInHeader(m dsl.Matcher) {
	m.Match(
		`$*_ = $*_`,
		`$_ += $_`, `$_ -= $_`, `$_ *= $_`, `$_ /= $_`, `$_ %= $_`,
		`$_ |= $_`, `$_ &= $_`, `$_ ^= $_`, `$_ &^= $_`, `$_ <<= $_`, `$_ >>= $_`,
	).
		Where(m["$$"].Node.Parent().Is(`IfStmt`) ||
			m["$$"].Node.Parent().Is(`SwitchStmt`) ||
			m["$$"].Node.Parent().Is(`TypeSwitchStmt`)).
		Report(`a header may only declare with :=; move this assignment to a line of its own`)
}

// unrelatedCondition refuses an if that declares one thing and tests another.
func unrelatedCondition(m dsl.Matcher) {
	const report = `the condition uses nothing that the header declares; move the declaration to a line of its own`

	m.Match(`if $a := $_; $test { $*_ }`, `if $a := $_; $test { $*_ } else { $*_ }`).
		Where(!m["test"].Contains(`$a`)).
		Report(report)
	m.Match(`if $a, $b := $*_; $test { $*_ }`, `if $a, $b := $*_; $test { $*_ } else { $*_ }`).
		Where(!m["test"].Contains(`$a`) && !m["test"].Contains(`$b`)).
		Report(report)
	m.Match(`if $a, $b, $c := $*_; $test { $*_ }`, `if $a, $b, $c := $*_; $test { $*_ } else { $*_ }`).
		Where(!m["test"].Contains(`$a`) && !m["test"].Contains(`$b`) && !m["test"].Contains(`$c`)).
		Report(report)
}
