package rank

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/text/words"
)

func encode(documents ...Document) []byte {
	var b Builder
	for i := range documents {
		b.Add(&documents[i])
	}
	return b.Bytes()
}

func everything(n int) []int32 {
	all := make([]int32, n)
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

func viewOf(t *testing.T, visible []int32, documents ...Document) *View {
	t.Helper()
	postings, err := OpenPostings(encode(documents...), len(documents))
	if err != nil {
		t.Fatal(err)
	}
	return postings.View(visible)
}

func TestPostingsLayout(t *testing.T) {
	got := encode(Document{Name: {"go"}}, Document{Name: {"go up"}, Description: {"go go"}})
	want := "TCP1" + "\x02\x00\x00\x00" + "\x03\x00\x00\x00" +
		"\x00\x00\x01\x00" + strings.Repeat("\x00", 12) + "\x00\x00\x02\x00\x00\x00\x02\x00" + strings.Repeat("\x00", 8) +
		"\x08\x00\x00\x00\x0a\x00\x00\x00\x0c\x00\x00\x00" + "\x02\x00\x00\x00\x08\x00\x00\x00\x0a\x00\x00\x00" +
		" refinedgoup" + "\x00\x00" + "\x00\x02" + "\x03\x0a\x01\x02" + "\x02\x02"
	if string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestScoreIsBM25F(t *testing.T) {
	view := viewOf(t, everything(2), Document{Name: {"lamp beta beta"}, Description: {"beta"}}, Document{Name: {"garden"}})
	frequency := 2*3.5/(1-0.6+0.6*3/2) + 0.7
	want := math.Ln2 * frequency * 3.5 / (frequency + 2.5)
	want *= 1 + 0.4*(2.0/3)*(2.0/3) // for two of the name's three words
	if got := view.Query("beta beta").Scores(); math.Abs(got[0]-want) > 1e-6 || got[1] != 0 {
		t.Errorf("got %v, want %v and 0", got, want)
	}
}

func TestAQuestionsOpeningIsHardlyAWord(t *testing.T) {
	view := viewOf(t, everything(2), Document{Name: {"whois"}}, Document{Name: {"assignee"}})
	matches := view.Query("who is the assignee").Explain([]int{0, 1})
	if joined, typed := matches[0][0], matches[1][0]; joined.Score >= typed.Score {
		t.Errorf("%+v scores as much as %+v", joined, typed)
	}
}

func TestReadings(t *testing.T) {
	view := viewOf(t, everything(1), Document{
		Description: {"Delete a customer's query, table or notification from the filesystem or PowerPoint. Pull request. 发票. Weather, whether. Bind, divide, parking."},
		Name:        {"dividend"},
	})
	for query, want := range map[string]string{
		"deleting": "delet", "remove": "delet synonym", "删除": "delet translation", "invoice": "发票 translation",
		"pr": "pull synonym, request synonym", "file system": "filesystem", "powerpoint": "powerpoint", "发": "发",
		"dleete": "delet typo", "elete": "delet typo", "custmer": "customer typo", "cusstomers": "customer typo", "queyr": "queri typo",
		"tabel": "tabl typo", "xables": "tabl typo", "cable": "", "notificashun": "notif prefix", "files": "", "filesys": "filesystem prefix",
		"parkign": "park typo", "dividents": "dividend typo", "blinds": "", "fable": "", "刪除": "delet translation", "發票": "票, 发, 发票",
		"weather": "weather", "tab": "tabl related", "pall": "", "the of": "", "zebra": "",
	} {
		var got []string
		for _, match := range view.Query(query).Explain([]int{0})[0] {
			got = append(got, strings.TrimSpace(match.Term+" "+string(match.Relation)))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q matched %q, want %q", query, got, want)
		}
	}
}

func TestARareSynonymDoesNotBeatTheWordItself(t *testing.T) {
	documents := append(slices.Repeat([]Document{{Name: {"delete"}}}, 20), Document{Name: {"erase"}})
	view := viewOf(t, everything(21), documents...)
	if scores := view.Query("delete").Scores(); !(scores[0] > scores[20] && scores[20] > 0) {
		t.Errorf("the word scores %v and its synonym %v", scores[0], scores[20])
	}
	if scores := view.Query("删除").Scores(); scores[0] < scores[20] {
		t.Errorf("the usual translation scores %v and a rare one %v", scores[0], scores[20])
	}
}

func TestSayingOneThingTwiceGainsNothing(t *testing.T) {
	for query, texts := range map[string][2]string{
		"merge request": {"merge request xyz", "merge request mr"},
		"日志":            {"log 日志", "log 日志 logs"},
	} {
		view := viewOf(t, everything(2), Document{Description: {texts[0]}}, Document{Description: {texts[1]}})
		for _, matches := range view.Query(query).Explain([]int{0, 1}) {
			if words := slices.DeleteFunc(matches, func(m Match) bool { return utf8.RuneCountInString(m.Term) == 1 }); len(words) != len(strings.Fields(query)) {
				t.Errorf("%q scores for %v", query, words)
			}
		}
	}
}

func TestTheWordListIsSorted(t *testing.T) {
	list := strings.Fields(englishText)
	if !slices.IsSorted(list) || !isEnglish(list[0]) || !isEnglish(list[len(list)-1]) || !isEnglish("tables") || isEnglish("tabel") {
		t.Error("a word cannot be found by binary search")
	}
}

func TestHiddenDocumentsHaveNoEffect(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pool := strings.Fields("delete remove order ordre orders orderly file system filesystem FileSystem refund refnud 退款 删除订单 kube kubelet pr pull")
	text := func() string {
		picked := make([]string, random.IntN(4))
		for i := range picked {
			picked[i] = pool[random.IntN(len(pool))]
		}
		return strings.Join(picked, " ")
	}
	for range 500 {
		var all, shown []Document
		var visible []int32
		for i := range int32(6) {
			all = append(all, Document{Name: {text()}, Description: {text()}, Examples: {text()}})
			if random.IntN(2) == 0 {
				visible, shown = append(visible, i), append(shown, all[i])
			}
		}
		query, places := text(), make([]int, len(shown))
		for i := range places {
			places[i] = i
		}
		with, without := viewOf(t, visible, all...).Query(query), viewOf(t, everything(len(shown)), shown...).Query(query)
		scores, matches := with.Scores(), with.Explain(places)
		if !slices.Equal(scores, without.Scores()) || !reflect.DeepEqual(matches, without.Explain(places)) {
			t.Fatalf("%q on %v of %q: %v, but %v without the others", query, visible, all, scores, without.Scores())
		}
		for place, score := range scores {
			for _, match := range matches[place] {
				score -= match.Score
			}
			if scores[place] > 0 {
				score -= with.Allowance(place)
			}
			if score < -1e-9 || score > wholeNameBonus*(scores[place]-score)+1e-9 {
				t.Fatalf("%q: the explanation leaves out %v, which is no name bonus", query, score)
			}
		}
	}
}

func TestEveryThesaurusEntryCanBeFound(t *testing.T) {
	for _, e := range thesaurus() {
		if !slices.Contains(slices.Collect(lookUp(words.Split(e.text))), e) || len(e.alternatives) == 0 {
			t.Errorf("%q (%d characters) is never found, or stands for nothing", e.text, utf8.RuneCountInString(e.text))
		}
	}
}

func TestGist(t *testing.T) {
	if got, want := Gist("Hey, maybe help me to getOrderStatus, 删除订单"), "get order status 删除订单 delete order"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestVectors(t *testing.T) {
	nan := float32(math.NaN())
	rows := [][]byte{encodeRow([]float32{3, 4}), encodeRow([]float32{0, 0}), encodeRow([]float32{nan, 1}), encodeRow([]float32{-2, 0})}
	data, err := EncodeVectors("m", "d", rows)
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.HasPrefix(data, []byte("TCV1\x04\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00md")) || !bytes.HasSuffix(data, []byte{0x81, 0}) {
		t.Errorf("the layout changed: %q", data)
	}
	vectors, err := OpenVectors(data, 4)
	if err != nil {
		t.Fatal(err)
	}
	got, err := vectors.Similarities([]float32{5, 0}, everything(4))
	if err != nil || !slices.EqualFunc(got, []float64{0.6, 0, 0, -1}, func(a, b float64) bool { return math.Abs(a-b) < 0.005 }) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := vectors.Similarities([]float32{1}, nil); err == nil {
		t.Error("a query of another length was accepted")
	}
}

func TestCutDataIsRefused(t *testing.T) {
	postings := encode(Document{Name: {"get order"}})
	vectors, _ := EncodeVectors("m", "d", [][]byte{encodeRow([]float32{1, 2})})
	for end := range postings {
		if _, err := OpenPostings(postings[:end], 1); err == nil {
			t.Errorf("%d bytes of the postings were accepted", end)
		}
	}
	for end := range vectors {
		if _, err := OpenVectors(vectors[:end], 1); err == nil {
			t.Errorf("%d bytes of the vectors were accepted", end)
		}
	}
}

func FuzzSearchData(f *testing.F) {
	f.Add(encode(Document{Name: {"get order order"}}, Document{Examples: {"删除 orders"}}), "get ordre 删除")
	vectors, _ := EncodeVectors("m", "d", slices.Repeat([][]byte{encodeRow([]float32{1, 2})}, 2))
	f.Add(vectors, "")
	f.Fuzz(func(t *testing.T, data []byte, text string) {
		var scores []float64
		if postings, err := OpenPostings(data, 2); err == nil {
			query := postings.View(everything(2)).Query(text)
			query.Explain([]int{0, 1})
			scores = query.Scores()
		}
		if vectors, err := OpenVectors(data, 2); err == nil {
			scores, _ = vectors.Similarities([]float32{1, 1}, everything(2))
		}
		if slices.ContainsFunc(scores, func(score float64) bool { return math.IsNaN(score) || math.IsInf(score, 0) }) {
			t.Errorf("scores %v", scores)
		}
	})
}

func TestTerms(t *testing.T) {
	for word, want := range map[string]string{
		"customers": "customer", "customs": "custom", "organization": "organiz", "organized": "organiz", "organs": "organ",
		"provider": "provid", "payments": "payment", "prs": "pr", "vms": "vm", "css": "css", "news": "news",
	} {
		if got := Term(word); got != want {
			t.Errorf("%s is %s, want %s", word, got, want)
		}
	}
}
