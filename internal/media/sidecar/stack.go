package sidecar

import (
	"regexp"
	"slices"
	"strings"

	"albumen/internal/media/xmp"
)

// Stack is where an export says that a file stands among the stacks.
type Stack struct {
	ID     string // empty outside any
	Choice string // "user" if the user put it there, "top" if on top, and otherwise empty
}

var stackID = regexp.MustCompile(`^[0-9a-z]{0,26}$`)

// readStack passes over values that no export writes.
func readStack(p xmp.Properties) Stack {
	stack := Stack{ID: p.First(nsAlbumen + "Stack"), Choice: p.First(nsAlbumen + "StackChoice")}
	if !stackID.MatchString(stack.ID) || !slices.Contains([]string{"", "user", "top"}, stack.Choice) {
		return Stack{}
	}
	return stack
}

// readDistinctMarks passes over values that no export writes, and over more than a description holds.
func readDistinctMarks(p xmp.Properties) (marks []string) {
	const most = 200
	for mark := range strings.FieldsSeq(p.First(nsAlbumen + "NotDuplicates")) {
		if stackID.MatchString(mark) && len(marks) < most {
			marks = append(marks, mark)
		}
	}
	return marks
}
