package mock

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Streamable returns a handler for Streamable HTTP that insists on the headers of the server's revision.
func (s *Server) Streamable() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, web *http.Request) {
		var r request
		switch {
		case web.Method == http.MethodGet:
			w.WriteHeader(http.StatusMethodNotAllowed)
		case web.Method == http.MethodDelete:
		case json.NewDecoder(web.Body).Decode(&r) != nil:
			http.Error(w, "not JSON", http.StatusBadRequest)
		case r.Method == "server/discover" && s.has("page-on-probe"):
			fmt.Fprint(w, "<html>Welcome</html>")
		case r.Params.Name == "expire":
			http.NotFound(w, web)
		case !s.acceptsHeaders(&r, web.Header):
			http.Error(w, "wrong headers", http.StatusBadRequest)
		default:
			s.post(w, web, &r)
		}
	})
}

func (s *Server) acceptsHeaders(r *request, header http.Header) bool {
	revision := header.Get("Mcp-Protocol-Version")
	if s.Revision >= Modern || s.Dual && revision == Modern {
		return revision == Modern && header.Get("Mcp-Method") == r.Method
	}
	return r.Method == "initialize" ||
		header.Get("Mcp-Session-Id") == "s1" && revision == cmp.Or(s.Revision, "2025-11-25")
}

func (s *Server) post(w http.ResponseWriter, web *http.Request, r *request) {
	if r.Method == "initialize" {
		w.Header().Set("Mcp-Session-Id", "s1")
	}
	answer := s.answer(r)
	switch {
	case r.ID == nil:
		w.WriteHeader(http.StatusAccepted)
	case answer == "":
		<-web.Context().Done()
	case strings.Contains(answer, `"code":-3202`):
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(w, answer)
	case s.has("events"):
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprintf(w, ": comment\n\nid: 1\ndata:\n\ndata: %s\n\ndata: %s\n\n", listChanged, answer)
	default:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, answer)
	}
}

// SSE returns a handler for HTTP+SSE, for one client at a time, that wants its messages at endpoint.
func (s *Server) SSE(endpoint string) http.Handler {
	answers := make(chan string, 8)
	return http.HandlerFunc(func(w http.ResponseWriter, web *http.Request) {
		var r request
		switch {
		case web.Method == http.MethodGet:
			stream(w, web, "event: endpoint\ndata: "+endpoint+"\n\n", answers)
		case web.URL.Path != endpoint || json.NewDecoder(web.Body).Decode(&r) != nil:
			w.WriteHeader(http.StatusMethodNotAllowed)
		default:
			answers <- s.answer(&r)
			w.WriteHeader(http.StatusAccepted)
		}
	})
}

func stream(w http.ResponseWriter, web *http.Request, first string, messages <-chan string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for event := first; ; {
		fmt.Fprint(w, event)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-web.Context().Done():
			return
		case message := <-messages:
			event = "event: message\ndata: " + message + "\n\n"
		}
	}
}
