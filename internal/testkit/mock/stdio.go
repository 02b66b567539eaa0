package mock

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

const (
	flag        = "--mock"
	listChanged = `{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}`
)

// Command returns the command that runs the script in a copy of the test binary, which must call Main.
func (s *Server) Command() []string {
	program, _ := os.Executable()
	script, _ := json.Marshal(s)
	return []string{program, flag, string(script)}
}

// Main takes over the process if it was started as: PROGRAM --mock SCRIPT, the script being JSON or a file of it.
// In a script, $NAME stands for an environment variable.
func Main() {
	if len(os.Args) < 3 || os.Args[1] != flag {
		return
	}
	script, err := os.ReadFile(os.Args[2])
	if err != nil {
		script = []byte(os.Args[2])
	}
	var s Server
	if err := json.Unmarshal([]byte(os.ExpandEnv(string(script))), &s); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(64)
	}
	s.startUp()
	s.serveStdio()
	if s.has("ignore-eof") {
		time.Sleep(time.Minute)
	}
	os.Exit(0)
}

func (s *Server) startUp() {
	if s.has("ignore-sigterm") {
		signal.Ignore(syscall.SIGTERM)
	}
	if s.has("grandchild") {
		command := (&Server{Faults: []string{"ignore-eof", "ignore-sigterm"}}).Command()
		if s.has("detached") {
			command = append([]string{"setsid"}, command...)
		}
		child := exec.Command(command[0], command[1:]...)
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		if child.Start() == nil {
			record(child.Process.Pid)
		}
	}
	record(os.Getpid())
	if s.has("slow") {
		time.Sleep(700 * time.Millisecond)
	}
	if s.has("flood") {
		fmt.Fprint(os.Stderr, strings.Repeat("debug: still starting\n", 200_000))
	}
	if s.has("banner") {
		fmt.Print("\uFEFFServer v1 ready\r\n\n", `{"level":"info","sent":{"jsonrpc":"2.0","id":1,"result":{}}}`,
			"\n[1, 2]\nno line break")
	}
	if s.has("leak") {
		fmt.Fprintln(os.Stderr, "\x1b[31mfatal\x1b[0m: cannot log in with",
			strings.Join(append(os.Environ(), os.Args[3:]...), " "))
		os.Exit(3)
	}
}

// record appends a process ID to the file that MOCK_PIDS names.
func record(pid int) {
	if file, err := os.OpenFile(os.Getenv("MOCK_PIDS"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
		fmt.Fprintln(file, pid)
		file.Close()
	}
}

func (s *Server) serveStdio() {
	var held string
	lines := bufio.NewScanner(os.Stdin)
	for lines.Buffer(nil, 32<<20); lines.Scan(); {
		var r request
		if json.Unmarshal(lines.Bytes(), &r) != nil {
			continue
		}
		answer := s.answer(&r)
		probe := r.Method == "server/discover"
		switch {
		case probe && s.has("exit-on-probe"), r.Params.Name == "crash",
			r.Params.Cursor != nil && s.has("crash-on-page-2"):
			fmt.Fprintln(os.Stderr, "panic: out of cheese")
			os.Exit(3)
		case probe && s.has("jam-on-probe"):
			s.Faults = append(s.Faults, "ignore-initialize")
			answer = ""
		case probe && s.has("null-id-on-probe"):
			answer = `{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"unknown"}}`
		case r.Method == "tools/list" && s.has("ping-flood"):
			for i := range 10_000 {
				fmt.Printf(`{"jsonrpc":"2.0","id":%d,"method":"ping"}`+"\n", i)
			}
		case r.Method == "tools/list" && s.has("ping"):
			// The list waits for the answer to the ping.
			held = answer
			answer = `{"jsonrpc":"2.0","id":"p","method":"ping"}`
		case string(r.ID) == `"p"` && string(r.Result) == "{}":
			answer = held
		}
		if s.has("notify") {
			fmt.Println(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"info","data":"hi"}}`)
			fmt.Println(`{"jsonrpc":"2.0","method":"notifications/novel"}`)
			fmt.Println(`{"jsonrpc":"2.0","id":"r","method":"roots/list"}`)
			s.Faults = s.Faults[:0:0]
		}
		if answer != "" && s.has("batch") {
			answer = "[" + listChanged + "," + answer + "]"
		}
		if answer != "" {
			fmt.Println(answer)
		}
	}
}
