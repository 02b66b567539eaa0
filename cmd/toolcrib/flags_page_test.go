package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const flagsPageOpening = `# Flags

<!-- Generated from the commands by make generate. -->

This page lists every flag of every command, as ` + "`toolcrib COMMAND --help`" + ` does.
[Commands](commands.md) says what each command is for, and what its exit status means.

## Every command

`

func TestFlagsPageIsCurrent(t *testing.T) {
	root := newRootCommand(&app{})
	var page strings.Builder
	page.WriteString(flagsPageOpening)
	writeFlagTable(&page, root.PersistentFlags())
	writeCommands(&page, root)
	checkGeneratedPage(t, "../../docs/reference/flags.md", []byte(page.String()))
}

// writeCommands writes a section for each command below parent that is not just a group of others.
func writeCommands(page *strings.Builder, parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if !cmd.IsAvailableCommand() {
			continue
		}
		if cmd.HasSubCommands() {
			writeCommands(page, cmd)
			continue
		}
		title := strings.TrimPrefix(cmd.CommandPath(), "toolcrib ")
		fmt.Fprintf(page, "\n## %s\n\n%s.\n\n```text\n%s\n```\n", title, cmd.Short, cmd.UseLine())
		if cmd.HasAvailableLocalFlags() {
			page.WriteString("\n")
			writeFlagTable(page, cmd.LocalFlags())
		}
	}
}

func writeFlagTable(page *strings.Builder, flags *pflag.FlagSet) {
	plainText := strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "$", `\$`, "\n", " ")
	page.WriteString("| Flag | Meaning | Default |\n| --- | --- | --- |\n")
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, meaning := pflag.UnquoteUsage(flag)
		name := strings.TrimSpace("--" + flag.Name + " " + value)
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		byDefault := ""
		if !slices.Contains([]string{"", "false", "0", "0s", "[]"}, flag.DefValue) {
			byDefault = "`" + flag.DefValue + "`"
		}
		name = strings.ReplaceAll(name, "|", `\|`) // Even inside code, a bar ends a table's cell.
		fmt.Fprintf(page, "| `%s` | %s | %s |\n", name, plainText.Replace(meaning), byDefault)
	})
}
