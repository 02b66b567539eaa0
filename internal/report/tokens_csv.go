package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

func tokensCSV(w io.Writer, audit *tokencount.Audit) error {
	return csv.NewWriter(w).WriteAll(append([][]string{tokenColumns()}, tokenRows(audit)...))
}

func tokenColumns() []string {
	return []string{
		"server", "tool", "model", "exact", "tokens", "claude_estimate", "openai_estimate", "slim_saving",
		"description", "schema_descriptions", "enums", "structure", "costliest_parameter", "costliest_parameter_tokens",
	}
}

func tokenRows(audit *tokencount.Audit) [][]string {
	var rows [][]string
	for _, tool := range audit.Tools {
		row := []string{csvText(tool.Server), csvText(tool.Name), string(audit.Model), strconv.FormatBool(tool.Exact)}
		b := tool.Breakdown
		figures := []int{
			tool.Tokens, tool.Estimates.Claude, tool.Estimates.OpenAI, tool.SlimSaving,
			b.Description, b.SchemaDescriptions, b.Enums, b.Structure,
		}
		for _, figure := range figures {
			row = append(row, strconv.Itoa(figure))
		}
		if len(b.Parameters) > 0 {
			row = append(row, csvText(b.Parameters[0].Name), strconv.Itoa(b.Parameters[0].Tokens))
		} else {
			row = append(row, "", "")
		}
		rows = append(rows, row)
	}
	return rows
}

// csvText keeps a spreadsheet from running a cell as a formula, even one that splits cells at semicolons,
// and a terminal or CI log from obeying it.
func csvText(text string) string {
	parts := strings.Split(term.Line(text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
