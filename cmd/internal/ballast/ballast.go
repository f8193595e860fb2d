// Package ballast keeps the garbage collector idle while the AWS SDK's packages initialize, which otherwise takes a
// quarter of the program's start-up time. A call of debug.SetGCPercent would come too late: only a package without
// imports is initialized before the SDK's.
package ballast

// The pages are never touched, so they count towards the collector's goal and use no memory.
var ballast = make([]byte, 16<<20) //nolint:gochecknoglobals,unused // It must stay reachable, and is never written.
