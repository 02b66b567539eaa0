// Package index opens the bundles that `toolcrib index build` writes, so that an agent's runtime can load tools lazily.
//
// It keeps three things apart:
//
//   - A [Bundle] is the whole catalog. Open it once, with [Open], [OpenBytes] or [OpenFS].
//   - A [Surface] is what one [Caller] may use. Searches, listings and loads see nothing else,
//     and a hidden tool answers exactly like a missing one.
//   - An [ActiveSet] is the few full definitions that the model sees in one conversation.
//
// Finding or loading a tool does not authorise a call: ask [Bundle.Authorize] when the model makes one.
// All three types are safe for concurrent use.
package index
