package tokencount

// Budgets are the most tokens that definitions may cost. Zero means no limit.
type Budgets struct {
	Model  string         `json:"model" enum:"o200k cl100k claude openai" doc:"How to count. By default o200k."`
	Tool   int            `json:"tool" doc:"For any one tool."`
	Server int            `json:"server" doc:"For any one server."`
	Total  int            `json:"total" doc:"For the whole catalog."`
	Routes map[string]int `json:"routes" doc:"For each named route."`
}
