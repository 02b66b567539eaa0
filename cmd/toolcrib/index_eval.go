package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/bundle/eval"
	"github.com/toolcrib/toolcrib/internal/report"
)

func init() { register("index", newEvalCommand) }

type evalCommand struct {
	*app
	queriesPath, againstPath string
	k, sample                int
	thresholds               eval.Thresholds
	format                   *string
	caller                   *index.Caller
	model                    *embedFlag
	pin                      func() []index.Option
}

func newEvalCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval BUNDLE",
		Short: "Test whether searches find the tools they should",
		Long: `Test whether searches find the tools they should.

A queries file has a line such as {"query": "where is my parcel", "expect": ["orders/shipment_track"]} for each
search, which may also name a "route", "roles", "scopes" and a "tenant". The caller flags stand in for a query
that names none of those. With no caller at all, a query sees every tool.`,
		Example: `  toolcrib index eval tools.crib --queries queries.jsonl --min-recall 0.9
  toolcrib index eval tools.crib --queries queries.jsonl --against released.crib`,
		Args: wantArgs(1, 1),
	}
	e := &evalCommand{
		app: a, k: index.DefaultLimit, sample: eval.DefaultSample,
		format: addFormatFlag(cmd), caller: addCallerFlags(cmd), model: addEmbedFlag(a, cmd), pin: addDigestFlag(cmd),
	}
	flags := cmd.Flags()
	flags.StringVar(&e.queriesPath, "queries", "",
		"the queries `FILE`, or - for stdin (default: the config's, else each tool's own summary)")
	flags.StringVar(&e.againstPath, "against", "", "exit 1 if a tool that this older `BUNDLE` found has left the top k")
	addCountFlag(cmd, &e.k, "top", "k", "a tool counts as found among the best `N`")
	addCountFlag(cmd, &e.sample, "sample", "", "with no queries, search for at most `N` tools by their own summaries")
	flags.Var(share{&e.thresholds.MinRecall}, "min-recall", "exit 1 below this recall at k, such as 0.9 or 90%")
	flags.Var(share{&e.thresholds.MinNDCG}, "min-ndcg", "exit 1 below this nDCG@10")
	flags.Var(share{&e.thresholds.MinMRR}, "min-mrr", "exit 1 below this mean reciprocal rank")
	flags.Var(share{&e.thresholds.MinDoubted}, "min-doubted",
		"exit 1 unless this share of the queries that expect no tool get a weak fit or none")
	flags.Var(share{&e.thresholds.MaxEmpty}, "max-empty", "exit 1 above this share of empty answers")
	maxTokens := 0
	addCountFlag(cmd, &maxTokens, "max-tokens", "",
		"exit 1 if the top k definitions cost more than `N` tokens on average")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		// An unset variable in a CI script must not turn the gate into a weaker one.
		for _, name := range []string{"queries", "against"} {
			if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
				return fmt.Errorf("--%s takes the name of a file", name)
			}
		}
		if flags.Changed("max-tokens") {
			e.thresholds.MaxTokens = new(float64(maxTokens))
		}
		return e.run(args[0])
	}
	return cmd
}

func (e *evalCommand) run(path string) error {
	queries, err := e.readQueries()
	if err != nil {
		return err
	}
	opened, err := e.model.open(path, e.pin()...)
	if err != nil {
		return err
	}
	defer opened.Close()
	if eval.NamesCaller(*e.caller) {
		e.warnFirst(opened.Unheard(*e.caller))
		if _, err := opened.Surface(*e.caller); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	summary := report.Eval{OwnSummaries: queries == nil}
	if summary.OwnSummaries {
		queries, err = eval.OwnSummaries(opened, *e.caller, e.sample)
		if err != nil {
			return err
		}
		if len(queries) == e.sample {
			e.Notef("Testing a sample of %s; --sample takes another number.", term.Count(len(queries), "tool"))
		}
	}
	if err := e.measure(&summary, opened, queries); err != nil {
		return err
	}
	if *e.format == "json" {
		err = summary.JSON(e.stdout)
	} else {
		err = summary.Text(e.stdout, e.colours)
	}
	if err == nil && len(summary.Failures) > 0 {
		return errGateFailed
	}
	return err
}

func (e *evalCommand) measure(summary *report.Eval, opened *index.Bundle, queries []eval.Query) (err error) {
	var older *index.Bundle
	if e.againstPath != "" {
		// The change under test may be the one that brings the model in.
		older, err = e.model.open(e.againstPath)
		if errors.Is(err, index.ErrWrongModel) {
			e.Notef("%s was not built with this model, so it is searched by words alone.", e.againstPath)
			older, err = e.openBundle(e.againstPath)
		}
		if err != nil {
			return err
		}
		defer older.Close()
	}
	options := eval.Options{K: e.k, Progress: e.Step("searching")}
	summary.Result, err = eval.Run(opened, queries, options)
	if err != nil {
		return err
	}
	summary.Failures = e.thresholds.Failures(summary.Result)
	if older == nil {
		return nil
	}
	summary.Against, err = eval.Compare(older, queries, summary.Result, options)
	if err != nil {
		return err
	}
	n := len(summary.Against.Regressions)
	if n > 0 {
		summary.Failures = append(summary.Failures,
			fmt.Sprintf("%s left the top %d since %s", term.Count(n, "expected tool"), e.k, e.againstPath))
	}
	return nil
}

// readQueries returns nil if neither a flag nor the config names a file.
func (e *evalCommand) readQueries() ([]eval.Query, error) {
	path := e.queriesPath
	if path == "" {
		settings, err := e.config()
		if err != nil || settings.Queries == "" {
			return nil, err
		}
		path = settings.Resolve(settings.Queries)
	}
	path, text, err := e.readText(path, "a file of queries")
	if err != nil {
		return nil, err
	}
	queries, err := eval.ParseQueries(path, text)
	if err != nil {
		return nil, err
	}
	if len(queries.IgnoredKeys) > 0 {
		e.Warnf("%s: these keys are ignored: %s", path, term.List(queries.IgnoredKeys, 8))
	}
	for i, query := range queries.List {
		if !eval.NamesCaller(query.Caller) {
			queries.List[i].Caller = *e.caller
		}
	}
	return queries.List, nil
}

// share is a flag for a figure from 0 to 1, which may be written as a percentage. It is nil until set.
type share struct{ value **float64 }

func (s share) Type() string   { return "SHARE" }
func (s share) String() string { return "" }

func (s share) Set(text string) error {
	number, isPercent := strings.CutSuffix(text, "%")
	value, err := strconv.ParseFloat(number, 64)
	if isPercent || value > 1 {
		value /= 100
	}
	if err != nil || !(value >= 0 && value <= 1) {
		return errors.New("give a share such as 0.9 or 90%")
	}
	// As for the metrics, so that 57% is 0.57 to the last bit.
	*s.value = new(math.Round(value*1e9) / 1e9)
	return nil
}
