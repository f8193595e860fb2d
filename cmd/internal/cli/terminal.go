package cli

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColor(w io.Writer) bool {
	// Windows' old console prints the escapes. Its successors set one of these variables.
	old := runtime.GOOS == "windows" && os.Getenv("WT_SESSION")+os.Getenv("TERM")+os.Getenv("TERM_PROGRAM") == ""
	return isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && !old
}

// escape spells out whatever a terminal would act on or hide.
func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		if quoted := strconv.QuoteRuneToASCII(r); !unicode.IsGraphic(r) {
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// visible escapes a message but keeps its lines. A name may hold a line break too, so each further line gets a mark:
// it cannot then pass for a message of its own, or for a command to a CI runner.
func visible(message string) string {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = escape(line)
	}
	return strings.Join(lines, "\ntfclash: ")
}

// progressDelay is how long a step may take before its progress is shown.
const progressDelay = time.Second

// A progress is one line on a terminal that is rewritten in place. A nil one shows nothing.
type progress struct {
	w    io.Writer
	done chan struct{}

	mu      sync.Mutex
	text    string
	showing bool
	stopped bool
	width   int // of the widest text so far
}

// startProgress shows the text, or whatever has replaced it, from the moment that due delivers.
func startProgress(w io.Writer, text string, due <-chan time.Time) *progress {
	p := &progress{w: w, text: text, done: make(chan struct{})}
	go func() {
		select {
		case <-due:
			p.change(func() { p.showing = !p.stopped })
		case <-p.done:
		}
	}()
	return p
}

func (p *progress) set(text string) {
	if p != nil {
		p.change(func() { p.text = text })
	}
}

// stop wipes the line.
func (p *progress) stop() {
	if p == nil {
		return
	}
	close(p.done)
	p.change(func() {
		if p.showing {
			fmt.Fprintf(p.w, "\r%*s\r", p.width, "")
		}
		p.showing, p.stopped = false, true
	})
}

func (p *progress) change(edit func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if edit(); p.showing {
		p.width = max(p.width, len(p.text))
		fmt.Fprintf(p.w, "\r%-*s", p.width, p.text)
	}
}
