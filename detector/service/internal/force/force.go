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

// CheckProtection reports the delete of an object whose state has a flag such as deletion_protection_enabled.
func CheckProtection(p *detector.Pass, flag string) {
	if !p.Values.Key(flag).True() {
		return
	}
	note := ""
	if after := p.Resource.After; !after.Null() && after.Key(flag).Known() && !after.Key(flag).True() {
		note = " It is off only in the new configuration, and the delete meets the old object."
	}
	p.Errorf("%s has %s on, so AWS refuses the delete.%s", p.Values.Key("name"), flag, note)
}
