// Package force explains the arguments that change how an object is deleted.
package force

import "github.com/tfclash/tfclash/detector"

// TooLate returns a sentence, with a space before it, if only the new configuration sets a flag such as force_destroy.
// Otherwise it returns "".
func TooLate(p *detector.Pass, flag string) string {
	if !p.Resource.After.Key(flag).True() || p.Resource.Before.Key(flag).True() {
		return ""
	}
	return " " + flag + " is set only in the new configuration, and the delete obeys the old one."
}
