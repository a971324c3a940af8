// Package fault is the type of the errors that say what is wrong with a program.
//
// A constructor, and synth.App, return all faults at once, joined. errors.As finds the
// first, and [All] lists them.
package fault

import "errors"

// Error is one thing that is wrong, with the fix.
type Error struct {
	// Path is that of the construct, such as "prod/cluster".
	Path string
	// Field is the place in its props, such as `Addons["coredns"].Version`. It is empty for a fault that involves
	// several constructs, and so is found only at synth.
	Field string
	// Message gives the value, what is wrong with it, and the fix.
	Message string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Path + ": " + e.Message
	}
	return e.Path + ": " + e.Field + " " + e.Message
}

// All returns every fault in an error, however it was wrapped or joined.
func All(err error) []*Error {
	switch err := err.(type) { //nolint:errorlint // this walks the tree that errors.As stops in
	case nil:
		return nil
	case *Error:
		return []*Error{err}
	case interface{ Unwrap() []error }:
		var all []*Error
		for _, part := range err.Unwrap() {
			all = append(all, All(part)...)
		}
		return all
	}
	return All(errors.Unwrap(err))
}
