// Package pattern compiles a regular expression at its first use. Compiling all of them as the program starts
// would slow every command, and most use none.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy panics at the first use if the expression is not valid.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
