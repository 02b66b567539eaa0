package document

import (
	"slices"
	"strconv"
)

// Op is what a Change does to a member of an object.
type Op string

// The operations.
const (
	// Set gives the member a Value, and makes the objects on the way to it if they are missing.
	Set    Op = "set"
	Delete Op = "delete"
	// Rename gives the member the key in Value.
	Rename Op = "rename"
)

// A Change is to a tree, whatever text or program the tree comes from. In a list of changes, each Path is read in the
// tree as it was before any of them.
type Change struct {
	Op    Op
	Path  []string
	Value *Node
}

// Pointer returns the Path as a JSON Pointer.
func (c Change) Pointer() (pointer string) {
	for _, step := range c.Path {
		pointer += "/" + EscapePointer(step)
	}
	return pointer
}

// PathFrom returns the keys and indexes that lead from an ancestor to the node.
func (n *Node) PathFrom(ancestor *Node) (path []string) {
	for ; n != ancestor && n.Parent() != nil; n = n.parent {
		if n.parent.kind == Array {
			path = append(path, strconv.Itoa(n.index.get()))
		} else {
			path = append(path, n.Key)
		}
	}
	slices.Reverse(path)
	return path
}

// Reach follows a path as far as it goes, and returns the steps that are left.
func (n *Node) Reach(path []string) (reached *Node, rest []string) {
	for len(path) > 0 && n.Child(path[0]) != nil {
		n, path = n.Child(path[0]), path[1:]
	}
	return n, path
}

// Changed returns a copy of the tree with the changes made.
func (n *Node) Changed(changes []Change) *Node {
	root := n.Clone()
	targets := make([]*Node, len(changes))
	rests := make([][]string, len(changes))
	for i, change := range changes {
		targets[i], rests[i] = root.Reach(change.Path)
	}
	for i, change := range changes {
		target := targets[i]
		switch {
		case len(rests[i]) > 0:
			if change.Op == Set && target.Is(Object) {
				target.setAt(rests[i], change.Value)
			}
		case change.Op == Set:
			target.kind = change.Value.kind
			target.Text = change.Value.Text
			target.adopt(change.Value.Clone().items())
		case change.Op == Delete:
			target.parent.DeleteFunc(func(child *Node) bool { return child == target })
		default:
			target.Key = change.Value.Text
		}
	}
	return root
}

func (n *Node) setAt(path []string, value *Node) {
	for _, key := range path[:len(path)-1] {
		if !n.Get(key).Is(Object) {
			n.Set(key, NewObject())
		}
		n = n.Get(key)
	}
	n.Set(path[len(path)-1], value.Clone())
}
