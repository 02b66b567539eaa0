package guard

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// logHead is how much of a file is read to tell whether it is an audit log.
const logHead = 64 << 10

// Log is an audit log: a file of JSON Lines that only grows. It may be rotated at any time, and shared between
// processes.
type Log struct {
	path           string
	keepsArguments bool
	// stream is set if the path names the standard output or error of the process.
	stream *os.File

	mu sync.Mutex
	// recognised is the file as it was last written, which need not be examined again unless it is replaced or shrinks.
	recognised fs.FileInfo
}

// OpenLog creates the log at path, readable by its owner alone, or continues it. It refuses a file that holds anything
// else. Unless keepArguments is set, the arguments of calls are left out.
func OpenLog(path string, keepArguments bool) (*Log, error) {
	l := &Log{path: path, keepsArguments: keepArguments, stream: standardStream(path)}
	if err := l.append(nil, false); err != nil {
		return nil, fmt.Errorf("cannot write the audit log: %w", err)
	}
	return l, nil
}

// standardStream returns the stream that a path such as /dev/stdout names, or nil. Opening the path would fail for a
// socket, and find other output in a file.
func standardStream(path string) *os.File {
	named, err := os.Stat(path)
	if err != nil || !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/") {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(named, info) {
			return stream
		}
	}
	return nil
}

// write appends a record. That of a call which may change something has reached the disk when it returns.
func (l *Log) write(record Record) error {
	if l == nil {
		return nil
	}
	line, err := json.Marshal(record, asWritten())
	if err != nil {
		return err
	}
	return l.append(append(line, '\n'), record.Event == Sent && record.Effect.Danger() > 0)
}

func (l *Log) append(line []byte, durable bool) (err error) {
	if l.stream != nil {
		_, err := l.stream.Write(line)
		return err
	}
	// Opening for each record means that a rotated or deleted log never swallows one.
	file, err := os.OpenFile(l.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	isRegular, err := l.appendTo(file, line)
	if err != nil || !durable || !isRegular {
		return err
	}
	// This is outside the lock, so that reads need not wait for the disk.
	return file.Sync()
}

func (l *Log) appendTo(file *os.File, line []byte) (isRegular bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	info, err := file.Stat()
	if err != nil {
		return false, err
	}
	isKnown := l.recognised != nil && os.SameFile(l.recognised, info) && info.Size() >= l.recognised.Size()
	if info.Mode().IsRegular() && !isKnown && !holdsRecords(file) {
		return false, fmt.Errorf("%s holds something else; name a new file", l.path)
	}
	l.recognised = info
	if line == nil {
		return false, nil
	}
	// After a crash or a full disk, the last line may be cut short.
	last := []byte{'\n'}
	if _, err := file.ReadAt(last, info.Size()-1); err == nil && last[0] != '\n' {
		line = append([]byte{'\n'}, line...)
	}
	_, err = file.Write(line)
	return info.Mode().IsRegular(), err
}

// asWritten lets a record hold whatever a model sent.
func asWritten() json.Options {
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// holdsRecords reports whether a file is blank, or has near its start a record or what a crash left of one.
func holdsRecords(file io.ReaderAt) bool {
	head, err := io.ReadAll(io.NewSectionReader(file, 0, logHead))
	head = bytes.TrimSpace(bytes.TrimPrefix(head, []byte("\uFEFF")))
	opening := fmt.Appendf(nil, `{"version":%d,"time":"`, LogVersion)
	if err != nil || bytes.HasPrefix(opening, head) {
		return err == nil
	}
	for line := range bytes.Lines(head) {
		var record Record
		if jsontext.Value(line).IsValid() {
			err := json.Unmarshal(line, &record)
			if err == nil && record.Session != "" && record.Event != "" && !record.Time.IsZero() {
				return true
			}
		} else if bytes.HasPrefix(line, opening) {
			return true
		}
	}
	return false
}
