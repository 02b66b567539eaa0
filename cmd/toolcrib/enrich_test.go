package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// startModel serves an OpenAI-compatible API, in a directory that has the servers a and b with one tool each.
// reply gets the number of each request, from 1, and its prompt.
func startModel(t *testing.T, reply func(w http.ResponseWriter, n int, prompt string)) (args []string, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body struct {
			Model    string
			Messages []struct{ Content string }
		}
		err := json.NewDecoder(r.Body).Decode(&body)
		if err != nil || r.URL.Path != "/v1/chat/completions" || body.Model != "reader" || r.Header.Get("Authorization") != "Bearer hush-key" {
			t.Errorf("got a request to %s for %q: %v", r.URL.Path, body.Model, err)
			return
		}
		reply(w, int(requests.Add(1)), body.Messages[0].Content)
	}))
	t.Cleanup(api.Close)
	t.Setenv(modelKeyVariable, "hush-key")
	t.Chdir(t.TempDir())
	for server, tool := range map[string]string{"a": "order_get", "b": "mail_send"} {
		if err := os.WriteFile(server+".yaml", []byte("- {name: "+tool+", inputSchema: {type: object}}"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return []string{"enrich", "a.yaml", "b.yaml", "--endpoint", api.URL + "/v1/", "--model", "reader", "--parallel", "1"}, requests
}

func complete(w io.Writer, content string) {
	fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %q}, "finish_reason": "stop"}]}`, content)
}

const bothTools = `{"tools": [{"name": "order_get", "effect": "read"}, {"name": "mail_send"}]}`

func TestEnrichRetriesAndAsksAgain(t *testing.T) {
	args, requests := startModel(t, func(w http.ResponseWriter, n int, prompt string) {
		switch {
		case n == 1:
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(http.StatusTooManyRequests)
		case n == 2:
			complete(w, `{"tools": [`)
		case n == 3 && !strings.Contains(prompt, "could not be read"):
			t.Error("the model is not told what was wrong")
		default:
			complete(w, bothTools)
		}
	})
	output := wantRun(t, 0, "Saved notes on 2 tools", args...)
	for _, want := range []string{" tokens) to reader at 127.0.0.1:", "429 Too Many Requests; trying again", "Answered 2 of 2"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in: %s", want, output)
		}
	}
	wantRun(t, 0, "up to date", args...)
	if requests.Load() != 4 {
		t.Errorf("%d requests were sent", requests.Load())
	}
}

func TestEnrichKeepsWhatWasAnswered(t *testing.T) {
	for want, fail := range map[string]func(http.ResponseWriter){
		"401 Unauthorized: bad key ***": func(w http.ResponseWriter) {
			http.Error(w, `{"error": {"message": "bad key hush-key"}}`, http.StatusUnauthorized)
		},
		"429 Too Many Requests": func(w http.ResponseWriter) {
			w.Header().Set("Retry-After", "86400")
			w.WriteHeader(http.StatusTooManyRequests)
		},
		"A redirect is not followed": func(w http.ResponseWriter) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(http.StatusTemporaryRedirect)
		},
		"no usable answer to b-": func(w http.ResponseWriter) { complete(w, "No.") },
		"with a chat completion": func(w http.ResponseWriter) { fmt.Fprint(w, "<html>") },
		"fewer tools at a time": func(w http.ResponseWriter) {
			fmt.Fprint(w, `{"choices": [{"message": {"content": null}, "finish_reason": "length"}]}`)
		},
	} {
		t.Run(want, func(t *testing.T) {
			args, _ := startModel(t, func(w http.ResponseWriter, n int, _ string) {
				if n == 1 {
					complete(w, bothTools)
				} else {
					fail(w)
				}
			})
			wantQuietRun(t, 2, want, args...)
			wantRun(t, 0, "up to date", "enrich", "a.yaml", "--check")
			wantRun(t, 1, "missing for 1 tool: b/mail_send", "enrich", "a.yaml", "b.yaml", "--check")
		})
	}
}

// The program "answer" copies a file to the place of the answer to each prompt in a folder.
func init() {
	programs["answer"] = func() {
		prompts, _ := filepath.Glob(filepath.Join(os.Args[1], "*.md"))
		text, err := os.ReadFile(os.Args[2])
		for _, prompt := range prompts {
			err = errors.Join(err, os.WriteFile(strings.TrimSuffix(prompt, ".md")+".json", text, 0o666))
		}
		if err != nil || len(prompts) == 0 {
			os.Exit(1)
		}
	}
}
