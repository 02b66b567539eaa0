package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/realpath"
	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/enrich"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/model/notes"
)

func init() { register("", newEnrichCommand) }

// The variables that say how to reach a model. No file of the repository can, so a pull request cannot redirect the
// key.
const (
	modelURLVariable = "TOOLCRIB_MODEL_URL"
	modelKeyVariable = "TOOLCRIB_MODEL_KEY"
)

const (
	defaultPromptsAtOnce = 4
	mostNamesShown       = 5
)

type enrichCommand struct {
	*app
	endpoint, model  string
	prompts, answers string
	check            bool
	batch, atOnce    int
	modelTimeout     timeout
	format           *string
}

func newEnrichCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enrich [SOURCE...] (--endpoint URL --model NAME | --prompts DIR | --answers DIR | --check)",
		Short: "Have a language model read the tools once, and save its notes for lint and search",
		Long: `Have a language model read the tools once, and save its notes for lint and search.
Commit the notes: every other command reads them offline. Only new and changed tools are asked about.

The API's key is read from ` + modelKeyVariable + `. Without an API, write the prompts to files,
have a coding agent or a chat answer each NAME.md in NAME.json, and read the answers.

` + sourceHelp,
		Example: `  toolcrib enrich --endpoint http://localhost:8080/v1 --model my-model
  toolcrib enrich --prompts .prompts
  toolcrib enrich --answers .prompts --model my-model
  toolcrib enrich --check`,
	}
	sources := addSourceFlags(cmd)
	e := &enrichCommand{
		app:          a,
		batch:        enrich.DefaultBatch,
		atOnce:       defaultPromptsAtOnce,
		modelTimeout: timeout(enrich.DefaultTimeout),
		format:       addFormatFlag(cmd),
	}
	addNotesFlag(a, cmd)
	flags := cmd.Flags()
	flags.StringVar(&e.endpoint, "endpoint", "",
		"the base `URL` of an OpenAI-compatible API (default: $"+modelURLVariable+")")
	flags.StringVar(&e.model, "model", "", "the `NAME` of the model to ask, or of the one that wrote the answers")
	flags.StringVar(&e.prompts, "prompts", "", "write the prompts to `DIR`, and send nothing")
	flags.StringVar(&e.answers, "answers", "", "read the answers to the prompts from `DIR`")
	flags.BoolVar(&e.check, "check", false, "write nothing, and exit 1 if notes are missing or stale")
	flags.Var(&e.modelTimeout, "model-timeout", "how long to wait for each of the model's answers")
	addCountFlag(cmd, &e.batch, "batch", "", "ask about at most `N` tools in one prompt")
	addCountFlag(cmd, &e.atOnce, "parallel", "", "send `N` prompts at a time")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		action, err := e.action()
		if err != nil {
			return err
		}
		if e.answers != "" && !flags.Changed("batch") {
			e.batch = enrich.SavedBatch(e.answers)
		}
		return a.withCatalog(cmd, args, sources, func(c *catalog.Catalog) error { return action(cmd.Context(), c) })
	}
	return cmd
}

// addNotesFlag adds --notes to a command that reads notes.
func addNotesFlag(a *app, cmd *cobra.Command) {
	const usage = "the `DIR` of the notes that toolcrib enrich writes (default: the config's, else toolcrib-notes)"
	cmd.Flags().StringVar(&a.notesDir, "notes", "", usage)
}

// action returns what the flags ask for.
func (e *enrichCommand) action() (func(context.Context, *catalog.Catalog) error, error) {
	chosen := 0
	for _, isGiven := range []bool{e.endpoint != "", e.prompts != "", e.answers != "", e.check} {
		if isGiven {
			chosen++
		}
	}
	address := cmp.Or(e.endpoint, os.Getenv(modelURLVariable))
	switch {
	case chosen > 1:
		return nil, errors.New("give only one of --endpoint, --prompts, --answers and --check")
	case e.check:
		return e.compare, nil
	case e.prompts != "":
		return e.writePrompts, nil
	case e.answers != "":
		return e.readAnswers, nil
	case address == "":
		return nil, errors.New("say who reads the tools: --endpoint URL --model NAME for an API, " +
			"or --prompts DIR for a coding agent or a chat")
	case e.model == "":
		return nil, errors.New("--model must name the model to ask")
	}
	endpoint, err := enrich.NewEndpoint(enrich.EndpointOptions{
		URL:     address,
		Model:   e.model,
		Key:     os.Getenv(modelKeyVariable),
		Timeout: time.Duration(e.modelTimeout),
		Waiting: func(reason string, wait time.Duration) {
			e.Notef("%s; trying again in %s.", reason, wait.Round(time.Second))
		},
	})
	return func(ctx context.Context, c *catalog.Catalog) error { return e.ask(ctx, c, endpoint) }, err
}

func (e *enrichCommand) options() enrich.Options {
	return enrich.Options{Batch: e.batch, Languages: e.project.Config.Languages}
}

func (e *enrichCommand) start(c *catalog.Catalog) (*enrich.Run, error) {
	dir := e.project.NotesDir()
	exchange := cmp.Or(e.prompts, e.answers)
	if exchange != "" && realpath.Of(exchange) == realpath.Of(dir) {
		return nil, fmt.Errorf("%s holds the notes; keep the prompts and answers in another folder", dir)
	}
	e.Step("planning")
	run, err := enrich.Start(c, dir, e.options())
	if err != nil {
		return nil, err
	}
	for _, server := range run.Shrunk() {
		e.Warnf("%s lists under half of the tools in its notes, so the notes on the others are kept", server)
	}
	return run, nil
}

// questions says what a run asks about.
func questions(run *enrich.Run) string {
	about := term.Count(run.Tools, "tool")
	if run.Pairs > 0 {
		about += " and " + term.Count(run.Pairs, "pair") + " across servers"
	}
	return fmt.Sprintf("%s about %s (%s)", term.Count(len(run.Prompts), "prompt"), about,
		term.Count(run.Tokens(), "token"))
}

func (e *enrichCommand) ask(ctx context.Context, c *catalog.Catalog, endpoint *enrich.Endpoint) error {
	run, err := e.start(c)
	if err != nil {
		return err
	}
	if len(run.Prompts) > 0 {
		e.Notef("Sending %s to %s at %s.", questions(run), endpoint.Model(), endpoint.Host())
	}
	e.Step("waiting for " + endpoint.Model())
	err = interruptibly(ctx, func(ctx context.Context) error {
		return run.Ask(ctx, endpoint, e.atOnce, func(prompt *enrich.Prompt) {
			e.Notef("Answered %d of %d: %s", run.Summary.Answers, len(run.Prompts), prompt.Name)
		})
	})
	return e.finish(run, enrich.Leftovers{}, err)
}

func (e *enrichCommand) readAnswers(_ context.Context, c *catalog.Catalog) error {
	run, err := e.start(c)
	if err != nil {
		return err
	}
	left, err := run.ReadAnswers(e.answers, cmp.Or(e.model, notes.UnknownModel))
	if len(left.Unanswered) == 0 {
		return e.finish(run, left, err)
	}
	if len(left.Unused) > 0 {
		e.Notef("No open prompt is answered by %s. It was read before, or the tools or --batch have changed since.",
			term.List(left.Unused, mostNamesShown))
	}
	missing := "there is no answer yet in " + term.List(left.Unanswered, mostNamesShown)
	if err == nil && run.Summary.Answers == 0 {
		return fmt.Errorf("%s\nWrite the open prompts with: toolcrib enrich --prompts %s", missing, e.answers)
	}
	e.Warnf("%s", missing)
	return e.finish(run, left, err)
}

// finish reports what was saved, also after a failure.
func (e *enrichCommand) finish(run *enrich.Run, left enrich.Leftovers, failure error) error {
	done := run.Summary
	if failure != nil {
		if done.Answers > 0 {
			e.Notef("The notes on %s are saved. Run the command again for the rest.", term.Count(done.Tools, "tool"))
		}
		return failure
	}
	dir := term.Line(e.project.NotesDir())
	status := run.Status()
	text := fmt.Sprintf("The notes in %s are up to date: %s.\n", dir, term.Count(status.Current, "tool"))
	if done.Answers > 0 {
		text = fmt.Sprintf("Saved notes on %s, with %s, in %s. Review and commit them.\n",
			term.Count(done.Tools, "tool"), term.Count(done.Findings, "finding"), dir)
	}
	if done.Discarded > 0 {
		e.Notef("Discarded %s about a tool that was not asked about, or with a quotation that is not in the tool.",
			term.Count(done.Discarded, "statement"))
	}
	unread := append(status.Missing, status.Stale...)
	if len(unread) > 0 {
		e.Warnf("no answer covers %s: %s; run toolcrib enrich again to ask about them",
			term.Count(len(unread), "tool"), term.List(unread, mostNamesShown))
	}
	return printResult(e.console, *e.format, struct {
		enrich.Summary
		enrich.Leftovers
		enrich.Status
	}{done, left, status}, text)
}

func (e *enrichCommand) writePrompts(_ context.Context, c *catalog.Catalog) error {
	run, err := e.start(c)
	if err != nil {
		return err
	}
	paths, err := run.WritePrompts(e.prompts)
	if err == nil && len(run.Prompts) > 0 {
		err = enrich.SaveBatch(e.prompts, e.batch)
	}
	if err != nil {
		return err
	}
	text := fmt.Sprintf("The notes in %s are up to date, so there is nothing to ask.\n",
		term.Line(e.project.NotesDir()))
	if len(paths) > 0 {
		text = fmt.Sprintf("Wrote %s to %[2]s.\n"+
			"Have a model answer each NAME.md in NAME.json beside it. Then run this command again,\n"+
			"with --answers %[2]s --model NAME in place of --prompts.\n", questions(run), term.Line(e.prompts))
	}
	return printResult(e.console, *e.format, struct {
		Prompts []string `json:"prompts"`
		Tools   int      `json:"tools"`
		Pairs   int      `json:"pairs"`
		Tokens  int      `json:"tokens"`
	}{paths, run.Tools, run.Pairs, run.Tokens()}, text)
}

func (e *enrichCommand) compare(_ context.Context, c *catalog.Catalog) error {
	dir := e.project.NotesDir()
	status, err := enrich.Check(c, dir, e.options())
	if err != nil {
		return err
	}
	text := fmt.Sprintf("The notes in %s are up to date: %s.\n", term.Line(dir), term.Count(status.Current, "tool"))
	if !status.IsUpToDate() {
		text = fmt.Sprintf("The notes in %s are out of date:\n", term.Line(dir))
		text += toolsLine("missing", status.Missing) + toolsLine("stale", status.Stale)
		text += "Run toolcrib enrich with --endpoint or --prompts to ask about them.\n"
	}
	err = printResult(e.console, *e.format, struct {
		Passed bool `json:"passed"`
		enrich.Status
	}{status.IsUpToDate(), status}, text)
	if err == nil && !status.IsUpToDate() {
		return errGateFailed
	}
	return err
}

func toolsLine(state string, ids []string) string {
	if len(ids) == 0 {
		return ""
	}
	return fmt.Sprintf("  %s for %s: %s\n", state, term.Count(len(ids), "tool"),
		term.Line(term.List(ids, 2*mostNamesShown)))
}
