package tokencount

import (
	"slices"

	"github.com/toolcrib/toolcrib/internal/base/parallel"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
)

// forEachTool calls work on every core, for each tool of the servers while it has its tree.
func forEachTool(servers []*catalog.Server, work func(*catalog.Tool, boilerplate)) {
	catalog.InTurn(servers, func(turn catalog.Turn) {
		shared := learnBoilerplate(turn.Servers)
		parallel.For(len(turn.Tools), func(i int) {
			tool := turn.Tools[i]
			work(tool, shared[tool.Server]())
		})
	})
}

// forSomeTools calls work on every core, once for each of the tools while it has its tree.
func forSomeTools(tools []*catalog.Tool, work func(*catalog.Tool)) {
	isChosen := make(map[*catalog.Tool]bool, len(tools))
	for _, tool := range tools {
		isChosen[tool] = true
	}
	catalog.InTurn(serversOf(tools), func(turn catalog.Turn) {
		chosen := slices.DeleteFunc(turn.Tools, func(t *catalog.Tool) bool { return !isChosen[t] })
		parallel.For(len(chosen), func(i int) { work(chosen[i]) })
	})
}

func serversOf(tools []*catalog.Tool) []*catalog.Server {
	var servers []*catalog.Server
	seen := map[*catalog.Server]bool{}
	for _, tool := range tools {
		if !seen[tool.Server] {
			seen[tool.Server] = true
			servers = append(servers, tool.Server)
		}
	}
	return servers
}
