package words

import "testing"

func TestStyles(t *testing.T) {
	for _, style := range []Style{Snake, Kebab, Camel, Pascal, Screaming} {
		name := style.Join([]string{"get", "order"})
		if StyleOf("shop."+name) != style {
			t.Errorf("%s is not in %s", name, style)
		}
	}
}
