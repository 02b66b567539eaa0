package document

import (
	"slices"
	"strconv"
)

// NewString makes a string.
func NewString(value string) *Node { return &Node{kind: String, Text: value} }

// NewBool makes a boolean.
func NewBool(value bool) *Node { return &Node{kind: Bool, Text: strconv.FormatBool(value)} }

// NewNull makes a null.
func NewNull() *Node { return &Node{kind: Null, Text: "null"} }

// NewObject makes an object that takes over the given members, each named by its Key.
func NewObject(members ...*Node) *Node { return (&Node{kind: Object}).Append(members...) }

// NewArray makes an array that takes over the given elements.
func NewArray(elements ...*Node) *Node { return (&Node{kind: Array}).Append(elements...) }

// Named sets the node's Key and returns the node.
func (n *Node) Named(key string) *Node {
	n.Key = key
	return n
}

// At makes the node stand where another does in its file, and returns the node.
func (n *Node) At(place *Node) *Node {
	n.at, n.keyAt = place.at, place.keyAt
	return n
}

// Append takes over children at the end of an object or array. Clone a node that must also stay where it is.
func (n *Node) Append(children ...*Node) *Node {
	for _, child := range children {
		n.push(child)
	}
	return n
}

// Set replaces an object's member in place, or appends it.
func (n *Node) Set(key string, value *Node) {
	value.Key = key
	old := n.Get(key)
	if old != nil {
		old.Replace(value)
		return
	}
	n.Append(value)
}

// Replace puts value where the node stands in its parent.
func (n *Node) Replace(value *Node) {
	value.Key = n.Key
	value.parent = n.parent
	value.index = n.index
	n.parent.items()[n.index.get()] = value
}

// DeleteFunc removes the children for which remove is true.
func (n *Node) DeleteFunc(remove func(child *Node) bool) {
	if n == nil {
		return
	}
	n.adopt(slices.DeleteFunc(n.items(), remove))
}

// Delete removes an object's member, if it has one of that name.
func (n *Node) Delete(key string) {
	if n.Get(key) != nil {
		n.DeleteFunc(func(member *Node) bool { return member.Key == key })
	}
}

// Clone returns a deep copy that has no parent and keeps its positions.
func (n *Node) Clone() *Node { return n.CloneWithout(nil) }

// CloneWithout is Clone, less the descendants for which omit is true. omit may be nil.
func (n *Node) CloneWithout(omit func(*Node) bool) *Node {
	if n == nil {
		return nil
	}
	var children []*Node
	if omit == nil {
		children = make([]*Node, 0, len(n.items()))
	}
	for _, child := range n.items() {
		if omit == nil || !omit(child) {
			children = append(children, child.CloneWithout(omit))
		}
	}
	clone := *n
	clone.parent = nil
	clone.adopt(children)
	return &clone
}

// StringFromKey makes a string that holds the node's Key and stands where that key does.
func (n *Node) StringFromKey() *Node { return &Node{kind: String, Text: n.Key, at: n.keyAt} }
