package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/internal/suggest"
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
	choices = append(choices, slices.DeleteFunc(others, func(name string) bool { return slices.Contains(choices, name) })...)
	addChoiceFlag(cmd, &format, "format", "the output's format", choices...)
	return &format
}

// addCallerFlags adds --route, --role, --scope and --tenant.
func addCallerFlags(cmd *cobra.Command) *index.Caller {
	var caller index.Caller
	cmd.Flags().StringVar(&caller.Route, "route", "", "the caller's `ROUTE`")
	cmd.Flags().StringSliceVar(&caller.Roles, "role", nil, "a `ROLE` that the caller has; may be repeated")
	cmd.Flags().StringSliceVar(&caller.Scopes, "scope", nil, "a `SCOPE` that the caller holds; may be repeated")
	cmd.Flags().StringVar(&caller.Tenant, "tenant", "", "the caller's `TENANT`")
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
