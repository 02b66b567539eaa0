package live

import (
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// Progress is a server's report on a call.
type Progress struct {
	Progress float64 `json:"progress"`
	Total    float64 `json:"total"`
	Message  string  `json:"message"`
}

// notices takes a server's notifications.
type notices struct {
	// listeners holds a func(Progress) for each progress token in use.
	listeners   sync.Map
	listChanges atomic.Int64
	// subscription is the ID of the request subscriptions/listen, and isSubscribed says that it covers changes to
	// tools.
	subscription atomic.Pointer[jsonrpc.ID]
	isSubscribed atomic.Bool
}

func (n *notices) hear(notification *jsonrpc.Request) {
	switch notification.Method {
	case "notifications/tools/list_changed":
		n.listChanges.Add(1)
	case "notifications/subscriptions/acknowledged":
		n.isSubscribed.Store(parseLoosely(notification.Params).Get("notifications", "toolsListChanged").IsTrue())
	case "notifications/progress":
		var report struct {
			Token string `json:"progressToken"`
			Progress
		}
		if json.Unmarshal(notification.Params, &report) != nil {
			return
		}
		if listener, ok := n.listeners.Load(report.Token); ok {
			listener.(func(Progress))(report.Progress)
		}
	}
}

// noteResponse notices the end of the subscription, after which a change could go unheard.
func (n *notices) noteResponse(id jsonrpc.ID) {
	if listening := n.subscription.Load(); listening != nil && *listening == id {
		n.isSubscribed.Store(false)
		n.listChanges.Add(1)
	}
}

// ListChanges counts the times that the server has said that its tools changed. A server need not say so.
func (s *Session) ListChanges() int64 { return s.tap.listChanges.Load() }
