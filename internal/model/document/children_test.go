package document

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestEditedChildrenAgreeWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	root, _ := ParseValue("a.json", []byte(`[["a","b","c"],["next"]]`))
	array := root.Elements()[0]
	want := slices.Clone(array.Elements())
	for step := range 2000 {
		if random.IntN(20) > 0 {
			child := NewString(strconv.Itoa(step))
			want = append(want, child)
			array.Append(child)
		} else {
			remove := func(child *Node) bool { return int(child.Text[len(child.Text)-1])%3 == step%3 }
			want = slices.DeleteFunc(want, remove)
			array.DeleteFunc(remove)
		}
		if !slices.Equal(array.Elements(), want) ||
			len(want) > 0 && want[len(want)-1].PointerFrom(array) != "/"+strconv.Itoa(len(want)-1) {
			t.Fatalf("step %d: %v, not %v", step, array.Elements(), want)
		}
	}
	got := root.Elements()[1].String()
	if got != `["next"]` {
		t.Errorf("the neighbour became %s", got)
	}
}
