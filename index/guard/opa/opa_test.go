package opa

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
)

func TestOnlyAClearDecisionCounts(t *testing.T) {
	for answer, want := range map[string]guard.Decision{
		`{"result":true}`: guard.Allow, `{"result":false}`: guard.Deny, `{"decision_id":"1","result":{"decision":"ask","reason":"big"}}`: guard.Ask,
		`{}`: "", `{"result":null}`: "", `{"result":{}}`: "", `{"result":"allow"}`: "", `{"result":{"decision":"ALLOW"}}`: "", `true`: "",
		`{"result":false,"result":true}`: "", `{"Result":true}`: "", `{"result":true`: "", "status": "", "redirect": "", "silence": "",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			const input = `{"input":{"caller":{"user":"ann"},"tool":"shop/pay","effect":"write","arguments":{"n":9007199254740993}}}`
			if body, _ := io.ReadAll(r.Body); string(body) != input || r.Header.Get("Authorization") != "Bearer a" {
				t.Errorf("the engine got %s", body)
			}
			switch answer {
			case "status":
				http.Error(w, `{"result":true}`, http.StatusInternalServerError)
			case "redirect":
				http.Redirect(w, r, "/elsewhere", http.StatusFound)
			case "silence":
				<-r.Context().Done()
			default:
				_, _ = io.WriteString(w, answer)
			}
		}))
		client := Client{URL: server.URL + "?key=hunter2", Header: http.Header{"Authorization": {"Bearer a"}}, Timeout: time.Minute}
		if answer == "silence" {
			client.Timeout = 200 * time.Millisecond
		}
		request := guard.Request{Caller: index.Caller{User: "ann"}, Tool: "shop/pay", Effect: "write", Arguments: []byte(`{"n":9007199254740993}`)}
		ruling, err := client.Decide(t.Context(), request)
		if ruling.Decision != want || (err != nil) != (want == "") || err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %+v, %v", answer, ruling, err)
		}
		server.Close()
	}
}

func TestTheEnginesOwnErrorIsShown(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"code":"internal_error","message":"error(s) occurred while evaluating query","errors":[{"code":
			"eval_conflict_error","message":"complete rules must not produce multiple outputs","location":{"file":"a.rego","row":7}}]}`,
			http.StatusInternalServerError)
	}))
	defer server.Close()
	_, err := Client{URL: server.URL}.Decide(t.Context(), guard.Request{Arguments: []byte("{}")})
	if err == nil || !strings.HasSuffix(err.Error(), "a.rego:7: complete rules must not produce multiple outputs") {
		t.Errorf("got %v", err)
	}
}
