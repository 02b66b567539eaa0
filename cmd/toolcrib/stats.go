package main

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/report"
	"github.com/toolcrib/toolcrib/internal/serve/audit"
)

func init() { register("", newStatsCommand) }

func newStatsCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats AUDIT_LOG",
		Short: "Show from an audit log how well lazy loading works",
		Example: "  toolcrib stats audit.jsonl --write-queries seen.jsonl\n" +
			"  toolcrib stats audit.jsonl --by tenant --write-history history.json\n" +
			"  cat audit.jsonl.1 audit.jsonl | toolcrib stats -",
		Args: wantArgs(1, 1),
	}
	format := addFormatFlag(cmd)
	queries := cmd.Flags().String(
		"write-queries",
		"",
		"write the searches that led to a successful call to `FILE`, for index eval",
	)
	history := cmd.Flags().String("write-history", "", "write each tool's calls and failures to `FILE`, for --history")
	splits := cmd.Flags().StringSlice(
		"by",
		nil,
		"split the figures by `route,tenant,user,bundle` or some of them (default in JSON: all)",
	)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := a.spare("--write-queries", *queries, args[0]); err != nil {
			return err
		}
		const kind = "a file of queries as stats writes them"
		if err := project.SpareOthers("--write-queries", *queries, kind, isWrittenQueries); err != nil {
			return err
		}
		for _, split := range *splits {
			if !slices.Contains(audit.Splits(), split) {
				return fmt.Errorf("--by: %w", suggest.Unknown("split", split, audit.Splits()))
			}
		}
		if *splits == nil && *format == "json" {
			*splits = audit.Splits()
		}
		stats, err := a.readAuditLog(args[0], *splits)
		if err != nil {
			return err
		}
		if *queries != "" {
			if err := a.writeQueries(*queries, stats.Answered); err != nil {
				return err
			}
		}
		if *history != "" {
			if err := a.writeHistory(*history, args[0], stats.History); err != nil {
				return err
			}
		}
		if *format == "json" {
			return report.JSON(a.stdout, stats)
		}
		return report.StatsText(a.stdout, stats, a.colours)
	}
	return cmd
}

func (a *app) readAuditLog(path string, splits []string) (*audit.Stats, error) {
	a.Step("reading " + path)
	path, text, err := a.readText(path, "an audit log")
	if err != nil {
		return nil, err
	}
	stats, err := audit.Read(path, text, splits...)
	if err == nil && len(stats.DamagedLines) > 0 {
		a.Warnf(
			"%s:%d: not a record; %s left out",
			path,
			stats.DamagedLines[0],
			term.Count(len(stats.DamagedLines), "such line"),
		)
	}
	return stats, err
}

// isWrittenQueries tells our own lines from those that somebody wrote or added by hand, which no log can give back.
func isWrittenQueries(start []byte) bool {
	// The last line may have been cut short.
	whole := start[:bytes.LastIndexByte(start, '\n')+1]
	for line := range bytes.Lines(whole) {
		var query audit.Answered
		if json.Unmarshal(line, &query) != nil {
			return false
		}
		again, _ := json.Marshal(query)
		if !bytes.Equal(again, bytes.TrimSpace(line)) {
			return false
		}
	}
	return len(whole) > 0
}

func (a *app) writeQueries(path string, answered []*audit.Answered) error {
	if len(answered) == 0 {
		return fmt.Errorf("no search in the log led to a successful call, so %s was not written", path)
	}
	var lines []byte
	for _, query := range answered {
		line, err := json.Marshal(query)
		if err != nil {
			return err
		}
		lines = append(append(lines, line...), '\n')
	}
	if err := a.writeFile(path, lines); err != nil {
		return err
	}
	a.Notef("Wrote %s to %s.", term.Count(len(answered), "line"), path)
	return nil
}

func (a *app) writeHistory(path, log string, history map[string]index.Usage) error {
	if err := a.spare("--write-history", path, log); err != nil {
		return err
	}
	isHistory := func([]byte) bool {
		_, err := project.ReadHistory(path)
		return err == nil
	}
	if err := project.SpareOthers("--write-history", path, "a history file", isHistory); err != nil {
		return err
	}
	text, err := json.Marshal(
		history,
		json.Deterministic(true),
		jsontext.WithIndent("  "),
		jsontext.AllowInvalidUTF8(true),
	)
	if err != nil {
		return err
	}
	if err := a.writeFile(path, append(text, '\n')); err != nil {
		return err
	}
	a.Notef("Wrote the history of %s to %s.", term.Count(len(history), "tool"), path)
	return nil
}
