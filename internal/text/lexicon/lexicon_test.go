package lexicon

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

func TestDataIsWellFormed(t *testing.T) {
	seen := map[string]bool{}
	for row := range rows(verbsText, "\t") {
		effects := List{"read", "write", "destructive", "unknown"}
		frequencies := List{"never", "often", "mostly"}
		if len(row) != 8 || seen[row[0]] || !effects.Has(row[1]) || !frequencies.Has(row[4]) {
			t.Errorf("verbs.txt has a bad or repeated row: %q", row)
		}
		seen[row[0]] = true
		action := Of(row[0]).Verb.Action
		if Of(action).Verb == nil || Of(action).Verb.Action != action {
			t.Errorf("%s has the action %s, which does not stand for itself", row[0], action)
		}
	}
	for row := range rows(sensesText, "\t") {
		for verb := range strings.FieldsSeq(row[0]) {
			if !seen[verb] {
				t.Errorf("senses.txt has %s, which verbs.txt lacks", verb)
			}
		}
	}
	for row := range rows(wordsText, " ") {
		name := strings.TrimSuffix(row[0], ":")
		if rolesByList()[name] == 0 && !strings.Contains(sensesText, "@"+name) {
			t.Errorf("nothing uses the list %s", name)
		}
	}
	for word := range table() {
		if words.Simplified(word) != word || words.IsRun(word) && utf8.RuneCountInString(word) > longestChinese {
			t.Errorf("%s can never be found: it is traditional or too long", word)
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string]string{
		"deleteOrder": "delete order",
		"批量删除订单":      "批量 删除 订单",
		"執行 SQL 並銷毀":  "执行 sql 并 销毁",
		"删除鲸鱼":        "删除 鲸 鱼",
	} {
		got := strings.Join(slices.Collect(Words(text)), " ")
		if got != want {
			t.Errorf("%s is cut as %q, want %q", text, got, want)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("刪除𠮷订单x")
	f.Fuzz(func(t *testing.T, text string) {
		for word := range Words(text) {
			if word == "" {
				t.Errorf("%q has an empty word", text)
			}
		}
	})
}

func TestEveryListIsUsedAndHasNoEmptyEntry(t *testing.T) {
	var code strings.Builder
	read := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		text, err := os.ReadFile(path)
		code.Write(text)
		return err
	}
	for _, dir := range []string{"../../../internal", "../../../index"} {
		if err := filepath.WalkDir(dir, read); err != nil {
			t.Fatal(err)
		}
	}
	for name, list := range namedLists() {
		if !strings.Contains(code.String(), `ListNamed("`+name+`")`) {
			t.Errorf("nothing uses the list %s", name)
		}
		if list.Has("") {
			t.Errorf("the list %s has an empty entry or an unclosed quote", name)
		}
	}
}
