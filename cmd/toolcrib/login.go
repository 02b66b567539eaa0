package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/base/term"
	"github.com/toolcrib/toolcrib/internal/source/live"
	"github.com/toolcrib/toolcrib/internal/source/oauth"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

func init() {
	register("", newLoginCommand)
	register("", newLogoutCommand)
}

func newLoginCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "login SERVER|URL",
		Short: "Sign in to a hosted server with OAuth",
		Long: `Sign in to a hosted server with OAuth. Other commands then use and refresh the token.

It opens $BROWSER, or the system's browser. Over SSH, open the address that it prints
on your own machine, and paste back the address that the browser ends at.`,
		Example: "  toolcrib login https://shop.example/mcp\n  toolcrib login tickets --scope tickets:write",
		Args:    wantArgs(1, 1),
	}
	format := addFormatFlag(cmd)
	patience := timeout(5 * time.Minute)
	scopes := cmd.Flags().StringSlice("scope", nil, "ask for this OAuth `SCOPE` too; may be repeated")
	cmd.Flags().Var(&patience, "timeout", "the time to wait for the browser, such as 90s or 10m")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withRemote(cmd.Context(), args[0], *format,
			func(ctx context.Context, spec *live.Spec) (oauth.Outcome, error) {
				person := oauth.Person{Visit: a.visit, Pasted: a.pastedLines(), Patience: time.Duration(patience)}
				return live.Login(ctx, spec, person, *scopes, pull.DefaultTimeout, live.Options{Version: version()})
			})
	}
	return cmd
}

func newLogoutCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use: "logout SERVER|URL", Short: "Revoke and forget a hosted server's token", Args: wantArgs(1, 1),
	}
	format := addFormatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withRemote(cmd.Context(), args[0], *format, live.Logout)
	}
	return cmd
}

func (a *app) withRemote(
	ctx context.Context, source, format string, do func(context.Context, *live.Spec) (oauth.Outcome, error),
) error {
	if _, err := a.config(); err != nil {
		return err
	}
	spec, err := a.project.Remote(source)
	if err != nil {
		return err
	}
	outcome, err := do(ctx, spec)
	if err != nil {
		return err
	}
	text := map[oauth.Outcome]string{
		oauth.SignedIn:        "Signed in to %s.\n",
		oauth.AlreadySignedIn: "You are signed in to %s already. To be someone else, log out first.\n",
		oauth.NotNeeded:       "No sign-in is needed for %s.\n",
		oauth.Revoked:         "Revoked and forgot the token for %s.\n",
		oauth.Forgotten:       "Forgot the token for %s. Its provider offers no way to revoke it from here.\n",
		oauth.Unreadable:      "Deleted the damaged token file of %s. Withdraw toolcrib's access at the provider.\n",
		oauth.NotSignedIn:     "You are not signed in to %s.\n",
	}[outcome]
	return printResult(a.console, format, struct {
		Server string        `json:"server"`
		Status oauth.Outcome `json:"status"`
	}{spec.Name, outcome}, fmt.Sprintf(text, term.Line(spec.Name)))
}

func (a *app) pastedLines() <-chan string {
	lines := make(chan string)
	go func() {
		for scanner := bufio.NewScanner(a.project.Stdin); scanner.Scan(); {
			lines <- scanner.Text()
		}
	}()
	return lines
}

// visit prints an address, and opens it if it can.
func (a *app) visit(address string) {
	fmt.Fprintf(a.stderr,
		"Sign in at:\n\n  %s\n\nIf the browser is on another machine, paste here the address that it ends at.\n",
		term.Line(address))
	browser := map[string][]string{
		"darwin": {"open"}, "windows": {"rundll32", "url.dll,FileProtocolHandler"},
	}[runtime.GOOS]
	chosen := os.Getenv("BROWSER")
	if strings.TrimSpace(chosen) != "" {
		if _, err := exec.LookPath(chosen); err == nil {
			browser = []string{chosen}
		} else {
			browser = slices.DeleteFunc(strings.Fields(chosen), func(word string) bool { return word == "%s" })
		}
	}
	if len(browser) == 0 {
		browser = []string{"xdg-open"}
	}
	opening := exec.Command(browser[0], append(browser[1:], address)...)
	if opening.Start() == nil {
		go opening.Wait() //nolint:errcheck // The address has been printed.
	}
}
