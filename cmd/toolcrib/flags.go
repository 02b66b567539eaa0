package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/base/suggest"
	"github.com/toolcrib/toolcrib/internal/lint"
	"github.com/toolcrib/toolcrib/internal/tokencount"
)

// choice is a flag that takes one of a few words.
type choice struct {
	name    string
	value   *string
	choices []string
}

func (c *choice) String() string { return *c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.choices, strings.ToLower(value)) {
		return suggest.Unknown(c.name, value, c.choices)
	}
	*c.value = strings.ToLower(value)
	return nil
}

// addChoiceFlag adds a flag that takes one of choices, with completion. What value holds now is the default.
func addChoiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().Var(&choice{name, value, choices}, name, usage+": "+strings.Join(choices, ", "))
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// addFormatFlag adds --format, which takes text, the default, json and any others given.
func addFormatFlag(cmd *cobra.Command, others ...string) *string {
	format := "text"
	choices := []string{"text", "json"}
	for _, name := range slices.Sorted(slices.Values(others)) {
		if !slices.Contains(choices, name) {
			choices = append(choices, name)
		}
	}
	addChoiceFlag(cmd, &format, "format", "the output's format", choices...)
	return &format
}

// addCallerFlags adds --route, --role, --scope, --tenant and --user.
func addCallerFlags(cmd *cobra.Command) *index.Caller {
	var caller index.Caller
	cmd.Flags().StringVar(&caller.Route, "route", "", "the caller's `ROUTE`")
	cmd.Flags().StringSliceVar(&caller.Roles, "role", nil, "a `ROLE` that the caller has; may be repeated")
	cmd.Flags().StringSliceVar(&caller.Scopes, "scope", nil, "a `SCOPE` that the caller holds; may be repeated")
	cmd.Flags().StringVar(&caller.Tenant, "tenant", "", "the caller's `TENANT`")
	cmd.Flags().StringVar(&caller.User, "user", "", "the `USER` for whom the agent acts")
	return &caller
}

// wantArgs accepts from least to most arguments, or any number from least if most is negative.
func wantArgs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("too few arguments\nusage: %s", cmd.UseLine())
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q\nusage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

// addDigestFlag adds --digest, and returns a function that gives the options to open a bundle with.
func addDigestFlag(cmd *cobra.Command) func() []index.Option {
	digest := cmd.Flags().String("digest", "", "refuse the bundle unless it has this `DIGEST`")
	return func() []index.Option {
		if !cmd.Flags().Changed("digest") {
			return nil
		}
		return []index.Option{index.WithDigest(*digest)}
	}
}

// count is a flag that takes a whole number from 1.
type count int

func (c *count) String() string { return strconv.Itoa(int(*c)) }
func (c *count) Type() string   { return "N" }

func (c *count) Set(text string) error {
	number, err := strconv.Atoi(text)
	if err != nil || number < 1 {
		return fmt.Errorf("give a whole number from 1, not %q", text)
	}
	*c = count(number)
	return nil
}

// addCountFlag adds a flag that takes a whole number from 1. What value holds now is the default.
func addCountFlag(cmd *cobra.Command, value *int, name, shorthand, usage string) {
	cmd.Flags().VarP((*count)(value), name, shorthand, usage)
}

// modelName is a flag that takes the name of a way to count tokens.
type modelName string

func (m *modelName) String() string { return string(*m) }
func (m *modelName) Type() string   { return "NAME" }

func (m *modelName) Set(text string) error {
	model, err := tokencount.ParseModel(text)
	*m = modelName(model)
	return err
}

func addModelFlag(cmd *cobra.Command, model *string, otherwise string) {
	const some = "o200k, cl100k, openai, openai-cl100k, claude, or a Claude model such as claude-sonnet-4-6"
	cmd.Flags().Var((*modelName)(model), "model", "how to count tokens (default: "+otherwise+"): "+some)
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("model",
		cobra.FixedCompletions(tokencount.Models(), cobra.ShellCompDirectiveNoFileComp))
}

func addWindowFlag(cmd *cobra.Command, window *int) {
	*window = tokencount.DefaultContextWindow
	addCountFlag(cmd, window, "context-window", "", "compare costs with a window of `N` tokens")
}

// addFailOnFlag adds --fail-on for findings, which what describes.
func addFailOnFlag(cmd *cobra.Command, severity *string, what string) {
	addChoiceFlag(cmd, severity, "fail-on",
		"exit 1 on "+what+" of this severity or worse (default: the config's, else error)", string(lint.Error),
		string(lint.Warning), string(lint.Note))
}

// explainFlagError names the flag once, and suggests the nearest one for a slip.
func explainFlagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		err = fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
	} else if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		err = fmt.Errorf("unknown flag -%s", unknown.GetSpecifiedName())
	} else if ok {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		err = fmt.Errorf("unknown flag --%s", unknown.GetSpecifiedName())
		if nearest, found := suggest.Nearest(unknown.GetSpecifiedName(), names); found {
			err = fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return fmt.Errorf("%w\nsee: %s --help", err, cmd.CommandPath())
}
