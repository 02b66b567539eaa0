package words

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "",
		"--":                       "",
		"list_pull_requests":       "list pull requests",
		"github.create-issue":      "github create issue",
		"getHTTPResponse":          "get http response",
		"listURLs":                 "list urls",
		"userIDsByName":            "user ids by name",
		"listAPIsForUser":          "list apis for user",
		"exportPDFAsText":          "export pdf as text",
		"getOAuth2Token":           "get oauth2 token",
		"s3":                       "s3",
		"listS3Buckets":            "list s3 buckets",
		"EC2Instance":              "ec2 instance",
		"lookupIPv6":               "lookup ipv6",
		"enable_2FA":               "enable 2fa",
		"createAUser":              "create a user",
		"GET_USER":                 "get user",
		"ＧｅｔＵｓｅｒ１":                 "get user1",
		"查询order状态，退款":             "查询 order 状态 退款",
		"サーバーを再起動":                 "サーバーを再起動",
		"The user’s file; don't.":  "the user file don't",
		"use 's' or 'd' as a unit": "use s or d as a unit",
		"Créer cafe\u0301":         "créer café",
		"a\xffb ⚠️":                "a b",
	} {
		got := strings.Join(Split(text), " ")
		if got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTerms(t *testing.T) {
	for text, want := range map[string]string{
		"Lists all of the open orders":   "list all open order",
		"查订单":                            "查 查订 订 订单 单",
		"退":                              "退",
		"key " + strings.Repeat("x", 99): "key",
	} {
		got := strings.Join(slices.Collect(AllTerms(text)), " ")
		if got != want {
			t.Errorf("AllTerms(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCompounds(t *testing.T) {
	got := slices.Collect(Compounds("PowerPoint, power_point, listPullRequests and 查询MongoDB on GitHub"))
	want := []string{"powerpoint", "mongodb", "github"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStemRepeatsWithoutAllocating(t *testing.T) {
	got := Stem("deleting")
	if got != "delet" {
		t.Errorf("Stem(deleting) = %q", got)
	}
	word := strings.Clone("deleting")
	n := testing.AllocsPerRun(10, func() { Stem(word) })
	if n > 0 {
		t.Errorf("a repeat allocates %v times", n)
	}
}

func FuzzTerms(f *testing.F) {
	f.Add("getOAuth2URLs don't 查询's \xff")
	f.Fuzz(func(t *testing.T, text string) {
		for _, word := range append(Split(text), slices.Collect(AllTerms(text))...) {
			if word == "" || !utf8.ValidString(word) {
				t.Errorf("%q gave the word %q", text, word)
			}
		}
	})
}

func BenchmarkTerms(b *testing.B) {
	const text = "Lists the pull requests of a repository. Use perPage and sortBy to page through the results."
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		_ = slices.Collect(AllTerms(text))
	}
}
