package main

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
	"github.com/toolcrib/toolcrib/internal/source/clients"
	"github.com/toolcrib/toolcrib/internal/source/pull"
)

const sourceHelp = `A SOURCE is a file, a directory, - for stdin, an http(s) URL, the name of a configured server,
or -- COMMAND ARG... for a stdio server. With none, all the servers of toolcrib.yaml.`

// sourceFlags are the flags of every command that takes SOURCE arguments.
type sourceFlags struct {
	name      string
	client    string
	headers   []string
	timeout   timeout
	wholeOnly bool
	trust     bool
	forLint   bool
	pull      bool
	// inTurnWithin is set by a command that takes the servers in turn, to the bytes of memory that it aims to stay in.
	inTurnWithin int64
}

func addSourceFlags(cmd *cobra.Command) *sourceFlags {
	flags := sourceFlags{timeout: timeout(pull.DefaultTimeout)}
	if cmd.Long == "" {
		cmd.Long = cmd.Short + ".\n\n" + sourceHelp
	}
	cmd.Flags().StringVar(&flags.name, "name", "", "the server's `NAME`, for a single source")
	addChoiceFlag(cmd, &flags.client, "client", "start and list the servers that a host has installed",
		clients.Names()...)
	cmd.Flags().BoolVar(&flags.trust, "trust-project", false,
		"with --client, also start the project's servers that the host would ask about")
	cmd.Flags().StringArrayVarP(&flags.headers, "header", "H", nil,
		"a header for a URL, as `'NAME: VALUE'`, in which ${VAR} is expanded; may be repeated")
	cmd.Flags().Var(&flags.timeout, "timeout", "how long to wait for each live server, such as 90s or 2m")
	return &flags
}

func (f *sourceFlags) addPullFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.pull, "pull", false,
		"build and start the config's servers, and use their live tools in place of the snapshots")
}

// whole makes the command fail outright, instead of going on with the rest, if one of a host's servers fails.
func (f *sourceFlags) whole() *sourceFlags {
	f.wholeOnly = true
	return f
}

func (f *sourceFlags) headerMap() (map[string]string, error) {
	headers := map[string]string{}
	for _, header := range f.headers {
		name, value, found := strings.Cut(header, ":")
		name = http.CanonicalHeaderKey(strings.TrimSpace(name))
		if !found || name == "" || strings.ContainsAny(name, " =") {
			// What was given is not quoted, as it may be a bare token.
			return nil, errors.New("--header takes 'NAME: VALUE', such as 'Authorization: Bearer ${TOKEN}'")
		}
		if earlier, repeated := headers[name]; repeated {
			value = earlier + "," + value
		}
		headers[name] = value
	}
	return headers, nil
}

// A timeout is a duration, or a bare number of seconds.
type timeout time.Duration

func (t *timeout) String() string { return fmt.Sprintf("%gs", time.Duration(*t).Seconds()) }
func (t *timeout) Type() string   { return "TIME" }

func (t *timeout) Set(text string) error {
	for _, unit := range []string{"", "s"} {
		if duration, err := time.ParseDuration(text + unit); err == nil && duration > 0 {
			*t = timeout(duration)
			return nil
		}
	}
	return errors.New("give a time above zero, such as 90s or 2m")
}

// splitAtDash returns a nil command if there is no --.
func splitAtDash(cmd *cobra.Command, args []string) (named, command []string) {
	dash := cmd.ArgsLenAtDash()
	if dash >= 0 && args != nil {
		return args[:dash], append([]string{}, args[dash:]...)
	}
	return args, nil
}

// open opens the project, and returns the sources that the arguments and flags choose.
func (a *app) open(cmd *cobra.Command, args []string, flags *sourceFlags) (sources project.Sources, err error) {
	sources = project.Sources{
		Client: flags.client, TrustProject: flags.trust, Name: flags.name, Timeout: time.Duration(flags.timeout),
		Partial: !flags.wholeOnly, ForLint: flags.forLint, Live: flags.pull,
	}
	sources.Named, sources.Command = splitAtDash(cmd, args)
	sources.Headers, err = flags.headerMap()
	if err == nil {
		_, err = a.config()
	}
	return sources, err
}

// largeCatalogBytes is the size from which saving memory is worth parsing each file twice. Tests lower it.
var largeCatalogBytes int64 = 16 << 20

// withCatalog loads the sources in args and hands the catalog to use. If only some of a host's servers could be
// listed, use gets those and the command still fails: see sourceFlags.whole.
func (a *app) withCatalog(
	cmd *cobra.Command, args []string, flags *sourceFlags, use func(*catalog.Catalog) error,
) error {
	sources, err := a.open(cmd, args, flags)
	if err != nil {
		return err
	}
	if flags.inTurnWithin > 0 {
		lowerAllowance(flags.inTurnWithin)
		a.project.DropTreesOver = largeCatalogBytes
	}
	loaded, err := a.project.Load(cmd.Context(), sources)
	if err != nil {
		return err
	}
	a.project = loaded.Project
	err = use(loaded.Catalog)
	if loaded.Missing != nil && errors.Is(err, errGateFailed) {
		return loaded.Missing
	}
	return errors.Join(err, loaded.Missing)
}

// withBase loads the sources in args, and the same servers as they were at a revision, and hands both to use.
func (a *app) withBase(
	cmd *cobra.Command, args []string, ref string, flags *sourceFlags, use func(*project.Base, *catalog.Catalog) error,
) error {
	sources, err := a.open(cmd, args, flags)
	if err != nil {
		return err
	}
	old, now, err := a.project.LoadWithBase(cmd.Context(), sources, ref)
	if err != nil {
		return err
	}
	a.project = now.Project
	return use(old, now.Catalog)
}

// addFreshFlag is for every command that fails on a stale snapshot.
func (a *app) addFreshFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.fresh, "fresh", false,
		"skip the check for stale snapshots; use it after pull --check has passed")
}

// noteStale names the stale snapshots behind a catalog, and reports whether there are any.
func (a *app) noteStale(c *catalog.Catalog) bool {
	snapshots := a.project.Stale(c)
	for _, snapshot := range snapshots {
		a.Notef("%s", snapshot.String())
	}
	return len(snapshots) > 0
}
