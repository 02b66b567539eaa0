//go:build e2e

package e2e

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/document"
	"github.com/toolcrib/toolcrib/internal/model/manifest"
	"github.com/toolcrib/toolcrib/internal/model/rest"
	"github.com/toolcrib/toolcrib/internal/model/schema"
	"github.com/toolcrib/toolcrib/internal/testkit/resttest"
)

func TestKinOpenAPIAcceptsARequestForEachOfGitHubsOperations(t *testing.T) {
	t.Parallel()
	path := gitHubsDescription(t)
	text, err := os.ReadFile(path)
	must(t, err)
	oracle, err := resttest.NewOracle(text)
	must(t, err)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := oracle.Check(r.Method, r.Header.Get("Operation"), r); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
		}
	}))
	defer api.Close()
	for name, err := range callEveryOperation(t, path, api.URL, func(*rest.Operation, *document.Node) {}) {
		t.Errorf("%s: %v", name, err)
	}
}

// kin-openapi cannot read a list in the style deepObject, which half of Stripe's operations have. Stripe's own mock
// checks requests against the same description.
func TestStripesMockAcceptsARequestForEachOfItsOperations(t *testing.T) {
	t.Parallel()
	const module = "github.com/stripe/stripe-mock@v0.208.0"
	dir := installOnce(t, "stripe-mock", []string{module}, func(dir string) error {
		return cmp.Or(
			install(dir, "env", "GOBIN="+dir, "go", "install", module),
			install(dir, "sh", "-c", `cp "$(go env GOMODCACHE)/$0/embedded/openapi/spec3.json" .`, module),
		)
	})
	mock := command(t, dir, filepath.Join(dir, "stripe-mock"), "-http-addr", "127.0.0.1:0", "-https-addr", "127.0.0.1:0")
	log, err := mock.StdoutPipe()
	must(t, err)
	must(t, mock.Start())
	defer func() { _, _ = mock.Process.Kill(), mock.Wait() }()
	address := ""
	for lines := bufio.NewScanner(log); address == "" && lines.Scan(); {
		_, address, _ = strings.Cut(lines.Text(), "Listening for HTTP at address: ")
	}
	go func() { _, _ = io.Copy(io.Discard, log) }()
	// Beyond what the description says, the mock routes only plain IDs, and expands only fields that exist.
	adapt := func(operation *rest.Operation, arguments *document.Node) {
		arguments.Delete("expand")
		for name, argument := range operation.Arguments {
			if argument.In == rest.InPath {
				arguments.Set(name, document.NewString("id_1"))
			}
		}
	}
	for name, err := range callEveryOperation(t, filepath.Join(dir, "spec3.json"), "http://"+address, adapt) {
		t.Errorf("%s: %v", name, err)
	}
}

// An adapter changes generated arguments before they are checked.
type adapter func(*rest.Operation, *document.Node)

// callEveryOperation returns why the server at base did not accept generated arguments, by the tool's name.
func callEveryOperation(t *testing.T, description, base string, adapt adapter) map[string]error {
	servers, err := new(manifest.Reader).Read(description)
	must(t, err)
	failures := map[string]error{}
	for _, tool := range servers[0].Tools {
		if err := callWithGeneratedArguments(tool, base, adapt); err != nil {
			failures[tool.Name] = err
		}
	}
	t.Logf("%d of %d operations were accepted", len(servers[0].Tools)-len(failures), len(servers[0].Tools))
	return failures
}

func callWithGeneratedArguments(tool *catalog.Tool, base string, adapt adapter) error {
	const wanted, mostTries = 3, 300
	operation, err := rest.OperationOf(tool.Definition)
	if err != nil {
		return err
	}
	validator, err := schema.Compile(tool.InputSchema)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 2))
	sent := 0
	var misfit error
	for try := 0; try < mostTries && sent < wanted; try++ {
		arguments := resttest.Arguments(random, tool.InputSchema)
		adapt(operation, arguments)
		if misfit = schema.Validate(validator, arguments); misfit != nil {
			continue
		}
		built, err := operation.Build(arguments, nil)
		if err == nil {
			err = sendToOracle(base, operation, built)
		}
		if err != nil {
			return fmt.Errorf("%.350w, for %.300s", err, arguments)
		}
		sent++
	}
	if sent == 0 {
		return fmt.Errorf("no arguments were found that fit: %w", misfit)
	}
	return nil
}

func sendToOracle(base string, operation *rest.Operation, built *rest.Request) error {
	request, err := http.NewRequest(built.Method, base+built.Path+"?"+built.Query, bytes.NewReader(built.Body))
	if err != nil {
		return err
	}
	request.Header = built.Header
	request.Header.Set("Operation", operation.Path)
	request.Header.Set("Authorization", "Bearer sk_test_123")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	complaint, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("HTTP %d: %s", response.StatusCode, bytes.Join(bytes.Fields(complaint), []byte(" ")))
	}
	return err
}
