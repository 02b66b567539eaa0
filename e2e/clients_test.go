//go:build e2e

package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/internal/testkit/verdicts"
)

var updateVerdicts = flag.Bool("update-verdicts", false, "store what the real clients say of each tool")

// A refusal is a client's reason for not taking the tool at an index.
type refusal struct {
	Client string
	Index  int
	Reason string
}

// The stored verdicts must be what the clients say. A test in internal/lint/rules holds lint to those verdicts.
func TestTheVerdictsOfRealClients(t *testing.T) {
	cases := clientCases(t)
	tools := make([]string, len(cases))
	for i, c := range cases {
		tool, err := c.Tool()
		must(t, err)
		tools[i] = tool
	}
	file := filepath.Join(t.TempDir(), "tools.jsonl")
	writeFile(t, file, strings.Join(tools, "\n")+"\n")

	modules := npmInstall(t, "verdicts", "@modelcontextprotocol/sdk@1.32.3", "@modelcontextprotocol/client@2.6.0",
		"openai@7.83.0", "zod@4.6.7")
	python := filepath.Join(pipInstall(t, "verdicts", "mcp==2.4.1", "google-genai==3.12.0", "openai==3.77.0",
		"openai-agents==0.30.0", "gguf==0.19.0"), "python")
	script, err := os.ReadFile(clientFile("ask.mjs"))
	must(t, err)
	writeFile(t, filepath.Join(modules, "ask.mjs"), string(script))
	refusals := slices.Concat(
		askScript(t, "node", filepath.Join(modules, "ask.mjs"), file),
		askScript(t, python, clientFile("ask.py"), file),
		askGoClient(t, file, len(tools)),
		askLlamaServer(t, python, cases, tools),
	)
	for _, r := range refusals {
		c := &cases[r.Index]
		c.RefusedBy = append(c.RefusedBy, r.Client)
		if *updateVerdicts {
			t.Logf("%s refuses %s %s: %.300q", r.Client, c.Pointer, c.Value, r.Reason)
		}
	}
	compareVerdicts(t, cases)
}

func compareVerdicts(t *testing.T, cases []verdicts.Case) {
	if *updateVerdicts {
		var text strings.Builder
		for _, c := range cases {
			fmt.Fprintln(&text, c)
		}
		writeFile(t, filepath.Join(repoRoot, verdicts.Path), text.String())
		return
	}
	const accept = "to accept: go test -tags e2e ./e2e -run RealClients -v -update-verdicts"
	stored := verdicts.Stored()
	if len(stored) != len(cases) {
		t.Fatalf("%d verdicts are stored for %d cases; %s", len(stored), len(cases), accept)
	}
	for i, c := range cases {
		if c.String() != stored[i].String() {
			t.Errorf("the clients say\n%s\nbut the file has\n%s\n%s", c, stored[i], accept)
		}
	}
}

func clientFile(name string) string {
	return filepath.Join(repoRoot, "e2e", "testdata", "clients", name)
}

func askScript(t *testing.T, program, script, file string) []refusal {
	var refusals []refusal
	printed := expect(t, 0, command(t, t.TempDir(), program, script, clientFile("server.mjs"), file)).stdout
	for line := range strings.Lines(printed) {
		var r refusal
		must(t, json.Unmarshal([]byte(line), &r))
		refusals = append(refusals, r)
	}
	return refusals
}

func askGoClient(t *testing.T, file string, count int) []refusal {
	transport := &mcp.CommandTransport{Command: command(t, t.TempDir(), "node", clientFile("server.mjs"), file)}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "host"}, nil).Connect(t.Context(), transport, nil)
	must(t, err)
	defer session.Close()
	var refusals []refusal
	for i := range count {
		listed, err := session.ListTools(t.Context(), &mcp.ListToolsParams{Cursor: strconv.Itoa(i)})
		if err != nil {
			refusals = append(refusals, refusal{"go", i, err.Error()})
		} else if len(listed.Tools) == 0 {
			refusals = append(refusals, refusal{"go", i, "the tool was dropped"})
		}
	}
	return refusals
}

// askLlamaServer offers each changed input schema in a chat request, for which the server builds a grammar.
func askLlamaServer(t *testing.T, python string, cases []verdicts.Case, tools []string) []refusal {
	model := filepath.Join(t.TempDir(), "tiny.gguf")
	expect(t, 0, command(t, t.TempDir(), python, clientFile("tiny_model.py"), model))
	server := startLlamaServer(t, model)
	var refusals []refusal
	for i, c := range cases {
		var tool struct{ InputSchema json.RawMessage }
		must(t, json.Unmarshal([]byte(tools[i]), &tool))
		if !strings.HasPrefix(c.Pointer, "/inputSchema") || tool.InputSchema == nil {
			continue
		}
		reason, err := server.offer(t, tool.InputSchema)
		if err != nil {
			reason = "the server crashed or hung: " + err.Error()
			_ = server.process.Kill()
			server = startLlamaServer(t, model)
		}
		if reason != "" {
			refusals = append(refusals, refusal{"llama.cpp", i, reason})
		}
	}
	return refusals
}

type llamaServer struct {
	address string
	process *os.Process
	// log is open for reading what the server has written since the last request.
	log *os.File
}

// offer returns why the server could not build a grammar for a tool with that schema, or "".
func (s *llamaServer) offer(t *testing.T, schema json.RawMessage) (string, error) {
	request := fmt.Sprintf(`{"max_tokens": 1, "messages": [{"role": "user", "content": "Hello"}],
		"tools": [{"type": "function", "function": {"name": "get_order", "parameters": %s}}]}`, schema)
	client := &http.Client{Timeout: 5 * time.Second}
	response, err := client.Post("http://"+s.address+"/v1/chat/completions", "application/json",
		strings.NewReader(request))
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	logged, err := io.ReadAll(s.log)
	must(t, err)
	if response.StatusCode != http.StatusOK {
		return string(body), nil
	}
	// This build logs a grammar that does not parse, and answers without one. Other builds fail the request.
	_, cause, _ := strings.Cut(string(logged), "error parsing grammar: ")
	cause, _, _ = strings.Cut(cause, "\n")
	return cause, nil
}

// startLlamaServer returns once the server has loaded the model.
func startLlamaServer(t *testing.T, model string) *llamaServer {
	address := freeAddress(t)
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	written, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer written.Close()
	log, err := os.Open(written.Name())
	must(t, err)
	t.Cleanup(func() { log.Close() })
	server := command(t, t.TempDir(), "llama-server", "--model", model, "--host", host, "--port", port,
		"--jinja", "--offline", "--threads", "1", "--parallel", "1")
	server.Stderr = written
	startListening(t, server, address)
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(50 * time.Millisecond) {
		response, err := http.Get("http://" + address + "/health")
		must(t, err)
		response.Body.Close()
		if response.StatusCode == http.StatusOK {
			return &llamaServer{address, server.Process, log}
		}
	}
	t.Fatal("llama-server did not load the model")
	return nil
}
