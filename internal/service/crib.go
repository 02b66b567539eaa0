package service

import (
	"context"
	"os"
	goruntime "runtime"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/index"
	"github.com/toolcrib/toolcrib/index/guard"
	"github.com/toolcrib/toolcrib/index/runtime"
	"github.com/toolcrib/toolcrib/index/upstream"
	"github.com/toolcrib/toolcrib/internal/backend"
	"github.com/toolcrib/toolcrib/internal/model/catalog"
	"github.com/toolcrib/toolcrib/internal/project"
)

// A crib is an open bundle.
type crib struct {
	*runtime.Runtime
	// functions holds the key that the package knows each of its own servers by, under that server's name in the
	// bundle.
	functions map[string]string
	isClosed  atomic.Bool
}

type openParams struct {
	Path string `json:"path"`
	// Digest is nil if any bundle will do. An empty one matches none.
	Digest         *string `json:"digest"`
	Config         string  `json:"config"`
	Audit          string  `json:"audit"`
	AuditArguments bool    `json:"auditArguments"`
	History        string  `json:"history"`
	// Timeout is in seconds.
	Timeout float64 `json:"timeout"`
	// Env is the program's environment, which may have changed since this process started.
	Env map[string]string `json:"env"`
	// Functions holds the manifest of each server that the package runs itself.
	Functions map[string]string `json:"functions"`
	// Listener is the package's number for the notices about this bundle. They include the records if it wants those.
	Listener     int64 `json:"listener"`
	WantsRecords bool  `json:"wantsRecords"`
}

type opened struct {
	Handle handle `json:"handle"`
	Digest string `json:"digest"`
}

func (s *service) open(_ context.Context, p openParams) (opened, error) {
	options, err := s.optionsOf(p)
	if err != nil {
		return opened{}, err
	}
	c := &crib{functions: map[string]string{}}
	for key, manifest := range p.Functions {
		name := catalog.CleanName(key)
		c.functions[name] = key
		// The package runs the function, so only the check for drift is left to do here.
		if options.Upstreams[name], err = backend.NewFunctions(name, manifest, nil); err != nil {
			return opened{}, err
		}
	}
	if c.Runtime, err = runtime.Open(p.Path, options); err != nil {
		return opened{}, err
	}
	return opened{s.objects.keep(c), c.Bundle().Digest()}, nil
}

func (s *service) optionsOf(p openParams) (runtime.Options, error) {
	history, err := project.ReadHistory(p.History)
	options := runtime.Options{
		Config: p.Config, Audit: p.Audit, AuditArguments: p.AuditArguments, History: history,
		Opener: project.OpenBundle, Bundle: []index.Option{project.OwnModel(p.Path, s)},
		Timeout:   time.Duration(p.Timeout * float64(time.Second)),
		Upstreams: map[string]upstream.Upstream{},
		Warn:      s.Warnf, Version: s.version,
		OnReload: func(digest string) { s.send(message{Listener: p.Listener, Digest: digest}) },
		LookupEnv: func(name string) (string, bool) {
			if value, isSet := p.Env[name]; isSet || goruntime.GOOS != "windows" {
				return value, isSet
			}
			// Windows ignores the case of a variable's name.
			return os.LookupEnv(name)
		},
	}
	if p.Digest != nil {
		options.Bundle = append(options.Bundle, index.WithDigest(*p.Digest))
	}
	if p.WantsRecords {
		options.OnRecord = func(record guard.Record) { s.send(message{Listener: p.Listener, Record: &record}) }
	}
	return options, err
}

func (s *service) digest(_ context.Context, p on) (opened, error) {
	c, err := lookUp[crib](s, p.Handle)
	if err != nil {
		return opened{}, err
	}
	return opened{p.Handle, c.Bundle().Digest()}, nil
}

func (c *crib) close() {
	c.isClosed.Store(true)
	c.Close()
}
