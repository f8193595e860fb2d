package route53

import (
	"fmt"
	"strings"
)

// plainName spells a domain name as the provider records it.
func plainName(name string) string { return strings.ToLower(strings.TrimSuffix(name, ".")) }

// storedName spells a domain name as Route 53 lists it, less the last dot: special characters are octal escapes, so * is \052.
func storedName(name string) string {
	var stored strings.Builder
	for _, c := range []byte(plainName(name)) {
		if c >= 'a' && c <= 'z' || c >= '0' && c <= '9' || strings.IndexByte(`-_.\`, c) >= 0 {
			stored.WriteByte(c)
		} else {
			fmt.Fprintf(&stored, `\%03o`, c)
		}
	}
	return stored.String()
}

// fullName returns the stored name of a record, whose configured name may be relative to its zone. With no zone, the name
// is taken as it is.
func fullName(name, zone string) string {
	name, zone = storedName(name), storedName(zone)
	switch {
	case name == "":
		return zone
	case zone == "", name == zone, strings.HasSuffix(name, "."+zone):
		return name
	}
	return name + "." + zone
}

// isOwnRecord reports whether a record is one of the two that Route 53 makes and deletes with a zone.
func isOwnRecord(name, kind, zone string) bool {
	return (kind == "NS" || kind == "SOA") && fullName(name, zone) == storedName(zone)
}
