package service

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

var errClosed = errors.New("it has been closed")

// A handle stands in the package for a bundle, a session or a verdict. It is never used twice.
type handle int64

type objects struct {
	byHandle sync.Map
	last     atomic.Int64
	closing  sync.WaitGroup
}

func (o *objects) keep(object any) handle {
	h := handle(o.last.Add(1))
	o.byHandle.Store(h, object)
	return h
}

func (o *objects) release(handles ...handle) {
	for _, h := range handles {
		object, _ := o.byHandle.LoadAndDelete(h)
		// A package drops a bundle only after all of its sessions.
		if dropped, ok := object.(*crib); ok {
			o.closing.Go(dropped.close)
		}
	}
}

// closeAll stops the servers of every bundle.
func (o *objects) closeAll() {
	for h := range o.byHandle.Range {
		o.release(h.(handle))
	}
	o.closing.Wait()
}

func lookUp[T any](s *service, h handle) (*T, error) {
	object, _ := s.objects.byHandle.Load(h)
	if found, ok := object.(*T); ok {
		return found, nil
	}
	return nil, errClosed
}

// on names what a request is about.
type on struct {
	Handle handle `json:"handle"`
}

func (o on) target() handle { return o.Handle }

type nothing struct{}

// close ends a session, or a bundle with all of its sessions and servers.
func (s *service) close(_ context.Context, p on) (nothing, error) {
	if opened, err := lookUp[crib](s, p.Handle); err == nil {
		opened.close()
	}
	s.objects.release(p.Handle)
	return nothing{}, nil
}
