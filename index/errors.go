package index

import (
	"errors"

	"github.com/toolcrib/toolcrib/internal/engine/crib"
)

// Errors from opening a bundle or loading from it. Test for them with errors.Is.
var (
	// ErrCorrupt means that the file is no bundle, or was cut short or altered.
	ErrCorrupt = crib.ErrCorrupt
	// ErrTooLarge means that the file, or a part of it when unpacked, is over the limit of [WithMaxSize].
	ErrTooLarge = crib.ErrTooLarge
	// ErrNewerFormat means that a later release wrote the bundle in a format that this one cannot read.
	ErrNewerFormat = crib.ErrNewerFormat
	// ErrDigestMismatch means that the bundle is not the one named by [WithDigest].
	ErrDigestMismatch = crib.ErrDigestMismatch
)

// Errors about a caller or a tool.
var (
	// ErrRouteRequired means that the bundle has routes and the caller named none.
	ErrRouteRequired = errors.New("a route is required")
	// ErrUnknownRoute means that the bundle has no such route.
	ErrUnknownRoute = errors.New("unknown route")
	// ErrUnknownRole means that the bundle has no such role.
	ErrUnknownRole = errors.New("unknown role")
	// ErrUnknownTool means that the tool is not on the surface. It does not tell a hidden tool from a missing one.
	ErrUnknownTool = errors.New("unknown tool")
	// ErrNeedsGuard means that a call's arguments are restricted or an approver decides it, which only package guard
	// sees to.
	ErrNeedsGuard = errors.New("only package guard can check a call of")
)

// Errors from adding a tool to an [ActiveSet].
var (
	// ErrOverBudget means that the definition does not fit in what is left of the token budget.
	ErrOverBudget = errors.New("over the token budget")
	// ErrNotApproved means that the tool needs approval, and the hook refused or there is none.
	ErrNotApproved = errors.New("not approved")
	// ErrBrokenSchema means that the tool's input schema is invalid, so a provider would refuse the whole request.
	ErrBrokenSchema = errors.New("broken input schema")
)
